// Sorts, algorithms and random fills go through a layout or an accessor of the program's own.
#include <Kokkos_Random.hpp>
#include <Kokkos_Sort.hpp>
#include <Kokkos_StdAlgorithms.hpp>

#include <vector>

#include "support/custom_views.hpp"
#include "support/values.hpp"

namespace KE = Kokkos::Experimental;
using support::Ints;
using support::values;

TEST_ON_EACH_SPACE("algorithms follow the indices of a View, not its memory") {
  const Kokkos::View<int*, support::Backwards, TestType> list("list", 4);
  support::set_values(list, {2, 4, 1, 3});
  Kokkos::sort(list);
  CHECK(values(list) == Ints{4, 3, 2, 1});
  CHECK(KE::find(TestType(), list, 2) - KE::begin(list) == 1);
  KE::copy_backward(TestType(), KE::begin(list), KE::end(list) - 1, KE::end(list));
  CHECK(values(list) == Ints{3, 2, 1, 1});
}

TEST_ON_EACH_SPACE("algorithms see the values that an accessor gives") {
  using Reals = std::vector<double>;
  const Kokkos::View<double*, TestType> plain("plain", 3);
  const Kokkos::View<double*, TestType, support::FixedPoint> negated("negated", 3,
                                                                     support::FixedPoint{-0.5});
  support::set_values(plain, {2, 0.5, 1});
  KE::copy(TestType(), plain, negated);
  CHECK(KE::reduce(TestType(), negated) == 3.5);
  Kokkos::sort(negated);
  KE::reverse(TestType(), negated);
  Kokkos::deep_copy(plain, negated);
  CHECK(values(plain) == Reals{2, 1, 0.5});
}

TEST_ON_EACH_SPACE("fill_random gives a tiled View the values of a plain one") {
  using Pool = Kokkos::Random_XorShift64_Pool<TestType>;
  const Kokkos::View<int**, support::Tiled<2>, TestType> tiled("tiled", 3, 5);
  const Kokkos::View<int**, TestType> plain("plain", 3, 5);
  Kokkos::fill_random(tiled, Pool(1), 1000);
  Kokkos::fill_random(plain, Pool(1), 1000);
  const Ints expected = values(plain);
  Kokkos::deep_copy(plain, tiled);
  CHECK(values(plain) == expected);
}
