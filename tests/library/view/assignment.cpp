// A View's member types, and the rules by which one View is assigned to another.
#include <type_traits>

#include "support/kokkos.hpp"

using Kokkos::HostSpace;
using Kokkos::LayoutLeft;
using Kokkos::LayoutRight;
using Kokkos::LayoutStride;
using Kokkos::View;
using std::is_same_v;

using Full = View<const int* [3], LayoutLeft, Kokkos::Serial, Kokkos::MemoryUnmanaged>;
static_assert(is_same_v<Full::value_type, const int>);
static_assert(is_same_v<Full::non_const_data_type, int* [3]>);
static_assert(is_same_v<Full::reference_type, const int&>);
static_assert(is_same_v<Full::device_type, Kokkos::Device<Kokkos::Serial, HostSpace>>);
static_assert(is_same_v<Full::host_mirror_type::array_layout, LayoutLeft>);
static_assert(Full::memory_traits::is_unmanaged && Full::host_mirror_type::traits::is_managed);
static_assert(is_same_v<View<int[2][3]>::const_data_type, const int[2][3]>);
static_assert(is_same_v<View<int*>::array_layout, Kokkos::DefaultExecutionSpace::array_layout>);
static_assert(Kokkos::is_view_v<const Full> && !Kokkos::is_view_v<int*>);

template <class To, class From>
constexpr bool converts = std::is_convertible_v<From, To> && std::is_assignable_v<To&, From>;

static_assert(converts<View<const int*>, View<int*>>);
static_assert(!converts<View<int*>, View<const int*>>);
static_assert(!converts<View<long*>, View<int*>>);
static_assert(!converts<View<int**>, View<int*>>);
static_assert(converts<View<int**>, View<int* [3]>> && converts<View<int* [3]>, View<int**>>);
static_assert(!converts<View<int* [4]>, View<int* [3]>>);
static_assert(converts<View<int*, LayoutLeft>, View<int*, LayoutRight>>);
static_assert(!converts<View<int**, LayoutLeft>, View<int**, LayoutRight>>);
static_assert(converts<View<int*, HostSpace>, View<int*, Kokkos::SharedHostPinnedSpace>>);
static_assert(converts<View<int*, Kokkos::AnonymousSpace>, View<int*>>);
static_assert(converts<View<int*, HostSpace>, View<int*>> ==
              is_same_v<View<int*>::memory_space, HostSpace>);
static_assert(Kokkos::is_always_assignable_v<View<int**>, View<int* [3]>>);
static_assert(!Kokkos::is_always_assignable_v<View<int* [3]>, View<int**>>);

TEST_CASE("assignment to static extents checks them") {
  const View<int**> matrix("matrix", 2, 3);
  const View<int* [3]> triples = matrix;
  CHECK(triples == matrix);
  CHECK(Kokkos::is_assignable(triples, matrix));
  CHECK(!Kokkos::is_assignable(View<int* [4]>(), matrix));
  CHECK(!View<int* [4]>(View<int**>()).is_allocated());
  REQUIRE_ABORTS_WITH(View<int* [4]>{matrix}, "\"matrix\", with extents (2, 3)");
}

TEST_CASE("assignment from LayoutStride checks the strides") {
  const View<int**, LayoutStride> pitched("pitched", LayoutStride(2, 1, 3, 4));
  const View<int**, LayoutLeft> left = pitched;
  CHECK((left.stride(1) == 4 && left.data() == pitched.data()));
  REQUIRE_ABORTS_WITH((View<int**, LayoutRight>(pitched)), "strides (1, 4)");
  REQUIRE_ABORTS_WITH(View<int*>(Kokkos::subview(pitched, 0, Kokkos::ALL)), "\"pitched\"");
}

TEST_CASE("Views are equal if they address the same elements") {
  const View<int*> list("list", 4);
  CHECK(list == View<const int*>(list));
  CHECK(list != View<int*>("list", 4));
  CHECK(list != View<int*>(list.data(), 3));
}

TEST_ON_EACH_SPACE("the Atomic trait makes each access atomic") {
  using Kokkos::MemoryTraits;
  const View<int[3], TestType> counts("counts");
  const View<int*, TestType, MemoryTraits<Kokkos::Atomic>> atomic = counts;
  const View<const int*, TestType, MemoryTraits<Kokkos::RandomAccess | Kokkos::Restrict>> read =
      counts;
  Kokkos::parallel_for(
      Kokkos::RangePolicy<TestType>(0, 100000), KOKKOS_LAMBDA(int i) {
        ++atomic(0);
        atomic[1] += 2 + read(2) * i;
      });
  const auto host = Kokkos::create_mirror_view_and_copy(counts);
  CHECK((host(0) == 100000 && host(1) == 200000));
}
