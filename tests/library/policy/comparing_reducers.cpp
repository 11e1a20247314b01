// The reducers that take a comparator, and those of a partition.
#include "support/kokkos.hpp"

namespace {

// An order in which the identities of Min and Max are ordinary values.
struct ByRemainder {
  KOKKOS_FUNCTION bool operator()(int a, int b) const { return (a & mask) < (b & mask); }

  int mask;
};

constexpr int count = 10000;

}  // namespace

TEST_ON_EACH_SPACE("reducers find extremes in the order of a comparator, and break ties by place") {
  const Kokkos::RangePolicy<TestType> all(0, count);
  Kokkos::ValLocScalar<int, int> least{}, most{};
  Kokkos::MinMaxLocScalar<int, int> both{};
  const Kokkos::MinFirstLocCustomComparator first_least(least, ByRemainder{7});
  const Kokkos::MaxFirstLocCustomComparator first_most(most, ByRemainder{7});
  const Kokkos::MinMaxFirstLastLocCustomComparator ends(both, ByRemainder{7});
  using One = decltype(least);
  using Both = decltype(both);
  Kokkos::parallel_reduce(
      all, KOKKOS_LAMBDA(int i, One& own) { first_least.join(own, {i + 3, i}); }, first_least);
  Kokkos::parallel_reduce(
      all, KOKKOS_LAMBDA(int i, One& own) { first_most.join(own, {i + 3, i}); }, first_most);
  Kokkos::parallel_reduce(
      all, KOKKOS_LAMBDA(int i, Both& own) { ends.join(own, {i + 3, i + 3, i, i}); }, ends);
  CHECK((least.val == 8 && least.loc == 5));
  CHECK((most.val == 7 && most.loc == 4));
  CHECK((both.min_loc == 5 && both.max_loc == count - 4));
}

TEST_ON_EACH_SPACE("reducers find the last true and the first false") {
  const Kokkos::RangePolicy<TestType> all(0, count);
  Kokkos::StdIsPartScalar<int> ends{};
  Kokkos::StdPartPointScalar<int> point{};
  Kokkos::parallel_reduce(
      all,
      KOKKOS_LAMBDA(int i, Kokkos::StdIsPartScalar<int>& own) {
        if (i % 1000 < 700)
          own.max_loc_true = Kokkos::max(own.max_loc_true, i);
        else
          own.min_loc_false = Kokkos::min(own.min_loc_false, i);
      },
      Kokkos::StdIsPartitioned<int>(ends));
  Kokkos::parallel_reduce(
      all,
      KOKKOS_LAMBDA(int i, Kokkos::StdPartPointScalar<int>& own) {
        if (i >= 4321) own.min_loc_false = Kokkos::min(own.min_loc_false, i);
      },
      Kokkos::StdPartitionPoint<int>(point));
  CHECK((ends.max_loc_true == 9699 && ends.min_loc_false == 700));
  CHECK(point.min_loc_false == 4321);
}
