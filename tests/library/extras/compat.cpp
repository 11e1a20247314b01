// What programs use although it is not public: names of Kokkos::Impl, and standard headers that
// they do not include. So this file includes none.
#include <Kokkos_Core.hpp>

namespace {

[[maybe_unused]] void lean_on_the_standard_headers(std::vector<std::complex<double>>& values) {
  const std::function<std::size_t()> length = [] { return std::strlen("") + INT_MAX + DBL_DIG; };
  const auto text = std::make_unique<std::ostringstream>();
  std::reverse(values.begin(), values.end());
  assert(text);
  const std::optional<int> none;
  std::map<int, decltype(std::chrono::steady_clock::now())> stamps;
  std::cout << text->str() << length() << stamps.size() << PRId64 << std::gcd(4, none.value_or(6));
}

}  // namespace

#include <Kokkos_DynRankView.hpp>
#include <Kokkos_OffsetView.hpp>
#include <impl/Kokkos_Error.hpp>
#include <impl/Kokkos_QuadPrecisionMath.hpp>
#include <impl/Kokkos_Utilities.hpp>
#include <mdspan/mdspan.hpp>
#include <std_algorithms/Kokkos_CopyIf.hpp>

#include "support/in_kernel.hpp"

template <class Layout>
using OrderOf = Kokkos::Impl::layout_iterate_type_selector<Layout>;
static_assert(OrderOf<Kokkos::LayoutLeft>::outer_iteration_pattern == Kokkos::Iterate::Left);
static_assert(OrderOf<Kokkos::LayoutRight>::inner_iteration_pattern == Kokkos::Iterate::Right);
static_assert(OrderOf<Kokkos::LayoutStride>::inner_iteration_pattern == Kokkos::Iterate::Default);

TEST_ON_EACH_SPACE("Impl::DeepCopy copies bytes between spaces") {
  using Memory = typename TestType::memory_space;
  static_assert(Kokkos::Impl::MemorySpaceAccess<Memory, Memory>::assignable);
  const Kokkos::View<int[3], TestType> there("there");
  const int sent[] = {4, 5, 6};
  int back[] = {0, 0, 0};
  Kokkos::Impl::DeepCopy<Memory, Kokkos::HostSpace>(there.data(), sent, sizeof sent);
  Kokkos::Impl::DeepCopy<Kokkos::HostSpace, Memory, TestType>(TestType(), back, there.data() + 1,
                                                              2 * sizeof(int));
  TestType().fence();
  CHECK(back[0] == 5);
  CHECK(back[1] == 6);
  CHECK(back[2] == 0);
}

TEST_ON_EACH_SPACE("Impl::clock_tic does not run backwards") {
#ifdef KOKKOSCTL_SYCL
  if (TestType::backend.device_code) return;  // SYCL has no clock
#endif
  int forwards = 0;
  Kokkos::parallel_reduce(
      Kokkos::RangePolicy<TestType>(0, 1),
      KOKKOS_LAMBDA(int, int& count) {
        const auto first = Kokkos::Impl::clock_tic();
        if (first > 0 && Kokkos::Impl::clock_tic() >= first) ++count;
      },
      forwards);
  CHECK(forwards == 1);
}

TEST_CASE("Impl::ParallelFor fills memory from Impl::SharedAllocationRecord") {
  using Record = Kokkos::Impl::SharedAllocationRecord<Kokkos::HostSpace, void>;
  auto* data = static_cast<int*>(Record::allocate_tracked({}, "data", 2 * sizeof(int)));
  const Kokkos::Impl::ParallelFor fill([data](int i) { data[i] = i + 7; },
                                       Kokkos::RangePolicy<Kokkos::Serial>(0, 2));
  fill.execute();
  data = static_cast<int*>(Record::reallocate_tracked(data, 3 * sizeof(int)));
  CHECK(data[1] == 8);
  Record::deallocate_tracked(data);
}

TEST_CASE("Impl::throw_runtime_exception throws its message") {
  REQUIRE_THROWS_CONTAINING(Kokkos::Impl::throw_runtime_exception("no mesh"), "no mesh");
}

TEST_CASE("an Array proxy refers to elements elsewhere, and assignment copies them") {
  int numbers[] = {1, 2, 3, 4, 5, 6};
  Kokkos::Array<int, KOKKOS_INVALID_INDEX, Kokkos::Array<>::strided> odd(numbers, 3, 2);
  const Kokkos::Array<int, KOKKOS_INVALID_INDEX, Kokkos::Array<>::contiguous> last(numbers + 4, 2);
  odd = last;
  CHECK(std::vector(numbers, numbers + 6) == std::vector{5, 2, 6, 4, 5, 6});
  CHECK(odd.size() == 3);
}

TEST_CASE("a host thread knows its number, and whether it is in a kernel") {
  using Host = Kokkos::DefaultHostExecutionSpace;
  std::vector<int> visits(Host::impl_max_hardware_threads());
  Kokkos::parallel_for(Kokkos::RangePolicy<Host>(0, visits.size()), [&](int) {
    if (Host::in_parallel()) ++visits.at(Host::impl_hardware_thread_id());
  });
  CHECK(visits == std::vector<int>(visits.size(), 1));
  CHECK_FALSE(Host::in_parallel());
}

TEST_ON_EACH_SPACE("concurrency can be asked of a space's type, as before Kokkos 4") {
  CHECK(TestType::concurrency() == TestType().impl_thread_pool_size());
}

static_assert(std::is_same_v<Kokkos::Tools::SpaceHandle, Kokkos_Profiling_SpaceHandle>);
static_assert(Kokkos::Tools::KokkosPDeviceInfo{}.deviceID == 0);
static_assert(Kokkos::Impl::are_integral<int, char>::value &&
              !Kokkos::Impl::are_integral<int, float>::value);

namespace {

[[maybe_unused]] KOKKOS_IMPL_HOST_FUNCTION int only_on_the_host() { return 1; }

}  // namespace

TEST_ON_EACH_SPACE("KOKKOS_IF_ON_HOST does without its inner parentheses") {
  int side = 0;
  Kokkos::parallel_reduce(
      Kokkos::RangePolicy<TestType>(0, 1),
      KOKKOS_FORCEINLINE_LAMBDA(int, int& sum) {
        KOKKOS_IF_ON_HOST(if (sum == 0) { sum += only_on_the_host(); })
        KOKKOS_IF_ON_DEVICE(sum += 2;)
      },
      side);
  CHECK(side == (TestType::backend.device_code ? 2 : 1));
}

TEST_CASE("an atomic reference is made from an address, as pykokkos-base makes one") {
  using Reference = Kokkos::View<int*, Kokkos::MemoryTraits<Kokkos::Atomic>>::reference_type;
  int count = 5;
  const Reference reference(&count, Kokkos::Impl::AtomicViewConstTag{});
  reference.inc();
  reference.inc();
  reference.dec();
  CHECK(count == 6);
}

TEST_CASE("the elements of atomic containers mix with those of a View") {
  using Atomic = Kokkos::MemoryTraits<Kokkos::Atomic>;
  const Kokkos::View<int*, Kokkos::HostSpace, Atomic> list("list", 1);
  const Kokkos::DynRankView<int, Kokkos::HostSpace, Atomic> any("any", 2);
  const Kokkos::Experimental::OffsetView<int*, Kokkos::HostSpace, Atomic> shifted("shifted",
                                                                                  {-1, 1});
  any.access(1) += 2;
  (any[1] == 2 ? shifted(-1) : list(0)) = 3;
  (shifted[-1] == 3 ? any(0) : list(0)) = 4;
  CHECK(list(0) + any(0) + any(1) + shifted(-1) == 9);
}

TEST_CASE("each kind of atomic View has its own type of reference, and they mix") {
  using Atomic = Kokkos::MemoryTraits<Kokkos::Atomic>;
  using List = Kokkos::View<int*, Kokkos::LayoutLeft, Kokkos::HostSpace, Atomic>;
  using Left = Kokkos::View<int**, Kokkos::LayoutLeft, Kokkos::HostSpace, Atomic>;
  using Right = Kokkos::View<int**, Kokkos::LayoutRight, Kokkos::HostSpace, Atomic>;
  static_assert(!std::is_same_v<List::reference_type, Left::reference_type>);
  static_assert(!std::is_same_v<Left::reference_type, Right::reference_type>);

  const List list("list", 2);
  const Left left("left", 1, 1);
  left(0, 0) = 3;
  list.access(0) = left.access(0, 0);
  list.access(0) += left.access(0, 0);
  static_assert(std::is_same_v<decltype(list.access(0)), List::reference_type>);
  CHECK(list(0).load() == 6);
  (list(1) > 0 ? left(0, 0) : list(1)) = 4;
  CHECK((list(1) > 0 ? list.access(1) : left.access(0, 0)) == 4);
}

TEST_CASE("a half is read from a stream, and keeps its value if that fails") {
  std::istringstream text("1.5 none");
  Kokkos::Experimental::half_t read;
  CHECK(text >> read);
  CHECK_FALSE(text >> read);
  CHECK(static_cast<float>(read) == 1.5F);
}

#ifdef KOKKOS_ENABLE_CUDA
TEST_CASE("KOKKOS_IMPL_CUDA_SAFE_CALL throws with the call that failed") {
  KOKKOS_IMPL_CUDA_SAFE_CALL(cudaSuccess);
  const auto refused = [] { return cudaErrorInvalidValue; };
  REQUIRE_THROWS_CONTAINING(KOKKOS_IMPL_CUDA_SAFE_CALL(refused()),
                            "refused() failed: invalid argument");
}
#endif
