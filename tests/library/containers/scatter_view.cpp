// ScatterView: each operation and strategy, reuse, strides, and threads that run at once.
#include <Kokkos_ScatterView.hpp>

#include <thread>
#include <type_traits>
#include <vector>

#include "support/values.hpp"

using namespace Kokkos::Experimental;
using Kokkos::View;
using support::Ints;
using support::set_values;
using support::values;

// Gives i + 1 to element i % 3, for each i below `count`.
template <class Scatter>
void deal(const Scatter& scatter, int count, const typename Scatter::execution_space& space = {}) {
  Kokkos::parallel_for(
      Kokkos::RangePolicy<typename Scatter::execution_space>(space, 0, count),
      KOKKOS_LAMBDA(int i) { scatter.access()(i % 3).update(i + 1); });
}

template <class Space, class... Options>
Ints dealt(int count, const Ints& start) {
  const View<int*, Space> target("target", 4);
  set_values(target, start);
  const auto scatter = create_scatter_view<Options...>(target);
  deal(scatter, count);
  contribute(target, scatter);
  return values(target);
}

static_assert(std::is_same_v<ScatterView<int*, Kokkos::LayoutRight, Kokkos::Serial>,
                             ScatterView<int*, Kokkos::LayoutRight, Kokkos::Serial, ScatterSum,
                                         ScatterNonDuplicated, ScatterNonAtomic>>);

TEST_ON_EACH_SPACE("a ScatterView joins contributions to what the target held") {
  const Ints sums{1499501, 1500502, 1501503, 4};
  CHECK(dealt<TestType>(3000, {1, 2, 3, 4}) == sums);
  CHECK(dealt<TestType, ScatterSum, ScatterDuplicated>(3000, {1, 2, 3, 4}) == sums);
  CHECK(dealt<TestType, ScatterSum, ScatterNonDuplicated, ScatterAtomic>(3000, {1, 2, 3, 4}) ==
        sums);
  CHECK(dealt<TestType, ScatterProd>(6, {1, 2, 3, 4}) == Ints{4, 20, 54, 4});
  CHECK(dealt<TestType, ScatterMin>(3000, {9, 0, 9, 9}) == Ints{1, 0, 3, 9});
  CHECK(dealt<TestType, ScatterMax>(3000, {0, 5000, 0, -7}) == Ints{2998, 5000, 3000, -7});
  CHECK(dealt<TestType>(0, {1, 2, 3, 4}) == Ints{1, 2, 3, 4});
}

TEST_ON_EACH_SPACE("a ScatterView takes its options in the cheat sheet's order") {
  const View<int**, Kokkos::LayoutLeft, TestType> target("target", 2, 3);
  const ScatterView<int**, ScatterSum, TestType, Kokkos::LayoutLeft, ScatterAtomic> scatter(target);
  Kokkos::parallel_for(
      Kokkos::RangePolicy<TestType>(0, 100), KOKKOS_LAMBDA(int) {
        auto access = scatter.access();
        access(0, 0) += 2;
        access(1, 0) -= 3;
        ++access(0, 1);
        access(1, 1)--;
      });
  contribute(target, scatter);
  CHECK(values(target) == Ints{200, -300, 100, -100, 0, 0});
}

TEST_ON_EACH_SPACE("a ScatterView is used again after a reset") {
  const View<int*, TestType> target("target", 3);
  auto scatter = create_scatter_view(target);
  for (int round = 0; round < 2; ++round) {
    deal(scatter, 6);
    contribute(target, scatter);
    scatter.reset_except(target);
  }
  CHECK(values(target) == Ints{10, 14, 18});

  scatter = decltype(scatter)("own", 3);
  deal(scatter, 600);
  scatter.reset();
  deal(scatter, 3);
  Kokkos::resize(scatter, 4);
  const View<int*, TestType> longer("longer", 4);
  contribute(longer, scatter);
  CHECK(values(longer) == Ints{1, 2, 3, 0});
  REQUIRE_THROWS_CONTAINING(contribute(target, scatter), "\"own\", of extents 4, to \"target\"");

  Kokkos::realloc(scatter, 0);
  const View<int*, TestType> empty("empty", 0);
  CHECK_NOTHROW(contribute(empty, scatter));
}

TEST_ON_EACH_SPACE("a ScatterView of a strided View leaves the gaps alone") {
  const View<int**, Kokkos::LayoutRight, TestType> matrix("matrix", 3, 2);
  const auto column = Kokkos::subview(matrix, Kokkos::ALL, 1);
  const auto usual = create_scatter_view(column);
  deal(usual, 6);
  contribute(column, usual);
  const auto duplicated = create_scatter_view<ScatterSum, ScatterDuplicated>(column);
  deal(duplicated, 6);
  contribute(column, duplicated);
  CHECK(values(matrix) == Ints{0, 10, 0, 14, 0, 18});
}

TEST_CASE("partitions that run at once get different copies of a ScatterView") {
  using Host = Kokkos::DefaultHostExecutionSpace;
  const View<int*, Host> target("target", 3);
  const auto scatter = create_scatter_view<ScatterSum, ScatterDuplicated>(target);
  const auto parts = partition_space(Host(), 1, 1);
  std::thread other([&] { deal(scatter, 30000, parts[0]); });
  deal(scatter, 30000, parts[1]);
  other.join();
  contribute(target, scatter);
  CHECK(values(target) == Ints{299990000, 300010000, 300030000});
}
