// An MDRange that names no order takes the one in which its Views lie in memory.
#include <array>
#include <tuple>

#include "support/values.hpp"

namespace {

using Kokkos::Iterate;
using Kokkos::LayoutLeft;
using Kokkos::LayoutRight;
using Kokkos::MDRangePolicy;
using Kokkos::Rank;

// The layout that a space's usual order does not suit.
template <class Space>
using Other = std::conditional_t<std::is_same_v<typename Space::array_layout, LayoutLeft>,
                                 LayoutRight, LayoutLeft>;

template <class... Views>
struct Holder {
  KOKKOS_FUNCTION void operator()(int, int) const {}
  std::tuple<Views...> views;
};

template <class Policy, class... Views>
bool flips(const Policy& policy, const Views&... views) {
  return Policy::impl_order_is_free &&
         Kokkos::detail::views_favour_flip(policy.loop(), Policy::inner_direction == Iterate::Left,
                                           Holder<Views...>{{views...}});
}

template <class Space>
void check_cover(const std::array<int, 3>& begin, const std::array<int, 3>& end) {
  const Kokkos::View<int***, Other<Space>, Space> visits("visits", end[0], end[1], end[2]);
  const MDRangePolicy<Space, Rank<3>> box({begin[0], begin[1], begin[2]}, {end[0], end[1], end[2]});
  Kokkos::parallel_for(box, KOKKOS_LAMBDA(int i, int j, int k) { visits(i, j, k) += 1 + i; });
  double sum = 0;
  Kokkos::parallel_reduce(
      box, KOKKOS_LAMBDA(int i, int j, int k, double& value) { value += visits(i, j, k); }, sum);

  const auto seen = Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), visits);
  double expected = 0;
  int wrong = 0;
  for (int i = 0; i < end[0]; ++i)
    for (int j = 0; j < end[1]; ++j)
      for (int k = 0; k < end[2]; ++k) {
        const int due = i >= begin[0] && j >= begin[1] && k >= begin[2] ? 1 + i : 0;
        expected += due;
        wrong += seen(i, j, k) == due ? 0 : 1;
      }
  CHECK(wrong == 0);
  CHECK(sum == expected);
}

}  // namespace

TEST_ON_EACH_SPACE("the order flips only if all large Views run against it") {
  using Default = MDRangePolicy<TestType, Rank<2>>;
  const Default box({0, 0}, {300, 200});
  const Kokkos::View<int**, Other<TestType>, TestType> against("against", 300, 200);
  const Kokkos::View<int**, Other<TestType>, TestType> transposed("transposed", 200, 300);
  const Kokkos::View<int**, TestType> along("along", 300, 200);
  const Kokkos::View<int**, TestType> small("small", 5, 5);
  constexpr bool free = TestType::backend.threaded || support::is_gpu<TestType>;

  CHECK(flips(box, against) == free);
  CHECK(flips(box, small, against, against) == free);
  CHECK(against.use_count() == 1);
  CHECK_FALSE(flips(box, along));
  CHECK_FALSE(flips(box, against, along));
  CHECK_FALSE(flips(box, transposed));
  CHECK_FALSE(flips(Default({0, 0}, {300, 200}, {8, 8}), against));
  CHECK_FALSE(flips(Default({0, 0}, {30, 20}), against));
  STATIC_REQUIRE_FALSE(MDRangePolicy<TestType, Rank<2, Iterate::Left>>::impl_order_is_free);
}

TEST_ON_EACH_SPACE("a box over Views of the other layout has each point visited once") {
  check_cover<TestType>({0, 0, 0}, {37, 41, 43});
  check_cover<TestType>({1, 2, 3}, {4, 5, 9001});
  check_cover<TestType>({3, 2, 1}, {9001, 5, 4});
  check_cover<TestType>({0, 1, 0}, {300, 2, 301});
}

TEST_CASE("Serial keeps the order of a plain loop, whatever the layout") {
  const Kokkos::View<int**, LayoutLeft, Kokkos::Serial> turn("turn", 300, 200);
  int turns = 0;
  Kokkos::parallel_for(MDRangePolicy<Kokkos::Serial, Rank<2>>({0, 0}, {300, 200}),
                       [turn, &turns](int i, int j) { turn(i, j) = turns++; });
  CHECK(support::first_mismatch(turn, [](auto n) { return n % 300 * 200 + n / 300; }) == -1);
}
