// Mirrors give the same results whether or not the host shares the GPU's memory, as on an MI300A.
#include <Kokkos_DualView.hpp>

#include <type_traits>

#include "support/kokkos.hpp"

namespace {

using Gpu = Kokkos::DefaultExecutionSpace;
using Kokkos::HostSpace;
using Kokkos::SpaceAccessibility;
using Kokkos::View;

#ifdef KOKKOS_ENABLE_HIP
using Kokkos::HIPSpace;
using Kokkos::detail::one_memory;
static_assert(SpaceAccessibility<HostSpace, HIPSpace>::accessible == one_memory);
static_assert(!SpaceAccessibility<HostSpace, HIPSpace>::assignable);
static_assert(!SpaceAccessibility<Gpu, HostSpace>::accessible);
static_assert(SpaceAccessibility<HIPSpace, Kokkos::HIPManagedSpace>::assignable);
static_assert(std::is_same_v<View<int*>::host_mirror_type::memory_space,
                             std::conditional_t<one_memory, HIPSpace, HostSpace>>);
#endif

// Runs long enough that the host would come first if it did not wait.
struct SlowCount {
  KOKKOS_FUNCTION void operator()(int) const {
    for (int n = 0; n < steps; ++n) Kokkos::atomic_inc(&count());
  }
  KOKKOS_FUNCTION void operator()(int i, int& sum) const {
    (*this)(i);
    ++sum;
  }
  static constexpr int steps = 100'000;
  View<int> count{"count"};
};

}  // namespace

TEST_CASE("a deep_copy to or from a mirror waits for the GPU, even if it has nothing to copy") {
  const SlowCount slow;
  const auto mirror = Kokkos::create_mirror_view(slow.count);
  CHECK((mirror.data() == slow.count.data()) ==
        SpaceAccessibility<HostSpace, Gpu::memory_space>::accessible);

  Kokkos::parallel_for(1, slow);
  Kokkos::deep_copy(mirror, slow.count);
  CHECK(mirror() == SlowCount::steps);

  mirror() = 7;
  Kokkos::deep_copy(slow.count, mirror);
  Kokkos::parallel_for(1, slow);
  CHECK(Kokkos::create_mirror_view_and_copy(slow.count)() == 7 + SlowCount::steps);
}

TEST_CASE("a DualView's host side is up to date once it is synchronised") {
  const Kokkos::DualView<int> dual("dual");
  Kokkos::parallel_for(1, SlowCount{dual.view_device()});
  dual.modify_device();
  dual.sync_host();
  CHECK(dual.view_host()() == SlowCount::steps);
}

TEST_CASE("a reduction into a mirror has its result on return") {
  const auto total = Kokkos::create_mirror(View<int>("total"));
  Kokkos::parallel_reduce(3, SlowCount(), total);
  CHECK(total() == 3);
}

TEST_CASE("a View of Views on the GPU counts references only if the host will give them back") {
  using Outer = View<View<int>*>;
  const View<int> inner("inner");
  const View<View<int>*, HostSpace> source(Kokkos::view_alloc("source", Kokkos::SequentialHostInit),
                                           1);
  source(0) = inner;
  const auto references_with = [&](const auto& outer) {
    Kokkos::deep_copy(outer, source);
    return inner.use_count();
  };
  CHECK(references_with(Outer("destroyed by the GPU", 1)) == 2);
#ifdef KOKKOSCTL_ONE_MEMORY
  CHECK(references_with(Outer(Kokkos::view_alloc("in turn", Kokkos::SequentialHostInit), 1)) == 3);
#endif

  using Shared = View<View<int>*, Kokkos::SharedSpace>;
  CHECK(references_with(Shared(Kokkos::view_alloc("in turn", Kokkos::SequentialHostInit), 1)) == 3);
  CHECK(references_with(Shared("destroyed by the GPU", 1)) == 2);

  using Holder = Kokkos::Array<View<int>, 1>;
  const View<Holder*, Kokkos::SharedSpace> filled("filled by the host", 1);
  Kokkos::deep_copy(Kokkos::DefaultHostExecutionSpace(), filled, Holder{inner});
  Kokkos::fence();
  CHECK(filled(0)[0].data() == inner.data());
  CHECK(inner.use_count() == 2);
}

TEST_CASE("a copy into an unmanaged alias counts references as one into its owner does") {
  const View<int> inner("inner");
  const View<View<int>*, HostSpace> source(Kokkos::view_alloc("source", Kokkos::SequentialHostInit),
                                           1);
  source(0) = inner;
  const auto references_with = [&]<class Outer>(const Outer& owner) {
    Kokkos::deep_copy(Outer(owner.data() + 1, 1), source);
    return inner.use_count();
  };
  const auto in_turn = Kokkos::view_alloc("in turn", Kokkos::SequentialHostInit);
  using Shared = View<View<int>*, Kokkos::SharedSpace>;
  CHECK(references_with(Shared("destroyed by the GPU", 2)) == 2);
  CHECK(references_with(Shared(in_turn, 2)) == 3);
#ifdef KOKKOSCTL_ONE_MEMORY
  CHECK(references_with(View<View<int>*>("destroyed by the GPU", 2)) == 2);
  CHECK(references_with(View<View<int>*>(in_turn, 2)) == 3);
#endif
  CHECK(inner.use_count() == 2);
}
