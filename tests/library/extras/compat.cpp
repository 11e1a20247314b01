// What programs use although it is not public: names of Kokkos::Impl, and standard headers that
// they do not include. So this file includes none.
#include <Kokkos_Core.hpp>

namespace {

[[maybe_unused]] void lean_on_the_standard_headers(std::vector<std::complex<double>>& values) {
  const std::function<std::size_t()> length = [] { return std::strlen("") + INT_MAX + DBL_DIG; };
  const auto text = std::make_unique<std::ostringstream>();
  std::reverse(values.begin(), values.end());
  assert(text);
  std::map<int, decltype(std::chrono::steady_clock::now())> stamps;
  std::cout << text->str() << length() << stamps.size() << PRId64 << std::gcd(4, 6);
}

}  // namespace

#include <impl/Kokkos_Error.hpp>
#include <impl/Kokkos_QuadPrecisionMath.hpp>

#include "support/kokkos.hpp"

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
