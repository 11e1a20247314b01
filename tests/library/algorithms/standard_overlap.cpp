// The standard algorithms on an output that overlaps their input, on a space and in a team.
#include <Kokkos_StdAlgorithms.hpp>

#include <algorithm>
#include <numeric>
#include <string>
#include <vector>

#include "support/values.hpp"

namespace KE = Kokkos::Experimental;
using support::Ints;

namespace overlapping {

struct IsOdd {
  KOKKOS_FUNCTION bool operator()(int x) const { return x % 2 != 0; }
};
struct Negate {
  KOKKOS_FUNCTION int operator()(int x) const { return -x; }
};

// Each calls one algorithm, or the standard library's, from [first, last) to `to`.
#define OVERLAPPING(NAME, ...)                                                                   \
  struct NAME##_call {                                                                           \
    static constexpr const char* name = #NAME;                                                   \
    template <class On, class It>                                                                \
    static void on_space(const On& on, const It& first, const It& last, const It& to) {          \
      KE::NAME(on, __VA_ARGS__);                                                                 \
    }                                                                                            \
    template <class On, class It>                                                                \
    KOKKOS_FUNCTION static void in_team(const On& on, const It& first, const It& last,           \
                                        const It& to) {                                          \
      KE::NAME(on, __VA_ARGS__);                                                                 \
    }                                                                                            \
    static void standard(const int* first, const int* last, int* to) { std::NAME(__VA_ARGS__); } \
  };
OVERLAPPING(copy, first, last, to)
OVERLAPPING(move, first, last, to)
OVERLAPPING(copy_backward, first, last, to + (last - first))
OVERLAPPING(move_backward, first, last, to + (last - first))
OVERLAPPING(transform, first, last, to, Negate())
OVERLAPPING(adjacent_difference, first, last, to)
OVERLAPPING(replace_copy_if, first, last, to, IsOdd(), 0)
OVERLAPPING(reverse_copy, first, last, to)
OVERLAPPING(rotate_copy, first, first + 5, last, to)
OVERLAPPING(inclusive_scan, first, last, to)
OVERLAPPING(exclusive_scan, first, last, to, 3)
OVERLAPPING(copy_if, first, last, to, IsOdd())
OVERLAPPING(unique_copy, first, last, to)
#undef OVERLAPPING

constexpr int length = 1000;
constexpr int start = 100;

template <class Call, class Space>
struct InTeam {
  KOKKOS_FUNCTION void operator()(
      const typename Kokkos::TeamPolicy<Space>::member_type& team) const {
    const auto first = KE::begin(view) + start;
    Call::in_team(team, first, first + length, first + shift);
  }

  Kokkos::View<int*, Space> view;
  int shift;
};

template <class Call, class Space>
void check_shifts(const Ints& shifts) {
  Ints given(length + 2 * start);
  for (std::size_t i = 0; i < given.size(); ++i) given[i] = static_cast<int>(i * i / 7 % 31);
  const Kokkos::View<int*, Space> view("view", given.size());
  const int threads = support::is_gpu<Space> ? 40 : std::min(Space().concurrency(), 3);
  for (const int shift : shifts) {
    CAPTURE(Call::name, shift);
    Ints expected = given;
    Call::standard(&given[start], &given[start + length], &expected[start + shift]);

    support::set_values(view, given);
    const auto first = KE::begin(view) + start;
    Call::on_space(Space(), first, first + length, first + shift);
    REQUIRE(support::values(view) == expected);

    support::set_values(view, given);
    Kokkos::parallel_for(Kokkos::TeamPolicy<Space>(1, threads, 2),
                         InTeam<Call, Space>{view, shift});
    REQUIRE(support::values(view) == expected);
  }
}

template <class Space, class... Call>
void check_each(const Ints& shifts) {
  (check_shifts<Call, Space>(shifts), ...);
}

}  // namespace overlapping

using namespace overlapping;

TEST_ON_EACH_SPACE("an output that overlaps the input gets what a separate one would") {
  check_each<TestType, copy_call, move_call, copy_backward_call, move_backward_call, transform_call,
             adjacent_difference_call, replace_copy_if_call, reverse_copy_call, rotate_copy_call,
             inclusive_scan_call, exclusive_scan_call>({-start, -2, -1, 0, 1, 2, start});
  check_each<TestType, copy_if_call, unique_copy_call>({-start, -1, 0});
}

TEST_ON_EACH_SPACE("ranges with different strides overlap too, and two columns do not") {
  const Kokkos::View<int**, Kokkos::LayoutRight, TestType> matrix("matrix", 4, 2);
  const Kokkos::View<int*, TestType> front(matrix.data(), 4);
  const auto left = Kokkos::subview(matrix, Kokkos::ALL, 0);
  const auto right = Kokkos::subview(matrix, Kokkos::ALL, 1);
  support::set_values(matrix, {1, 2, 3, 4, 0, 0, 0, 0});
  KE::copy(TestType(), front, right);
  CHECK(support::values(matrix) == Ints{1, 1, 3, 2, 0, 3, 0, 4});
  KE::swap_ranges(TestType(), left, right);
  CHECK(support::values(matrix) == Ints{1, 1, 2, 3, 3, 0, 4, 0});
  KE::copy(TestType(), left, front);
  CHECK(support::values(front) == Ints{1, 2, 3, 4});
}

TEST_CASE("an overlap with no meaning, and a selection with no room, stop the program") {
  const Kokkos::Serial serial;
  const Kokkos::View<int*, Kokkos::Serial> view("view", 6);
  const Kokkos::View<int*, Kokkos::Serial> two("two", 2);
  Kokkos::deep_copy(view, 1);
  const auto first = KE::begin(view);
  REQUIRE_ABORTS_WITH(KE::swap_ranges(serial, first, first + 3, first + 2), "ranges that overlap");
  REQUIRE_ABORTS_WITH(KE::copy_if(serial, first, first + 3, first + 1, IsOdd()), "begins within");
  REQUIRE_ABORTS_WITH(KE::partition_copy(serial, view, view, two, IsOdd()), "begins within");
  REQUIRE_ABORTS_WITH(KE::copy_if(serial, view, two, IsOdd()), "does not fit its View");
  REQUIRE_ABORTS_WITH(KE::partition_copy(serial, view, two, two, IsOdd()), "does not fit its View");
}

// A GPU compiler objects to elements that only the host can copy.
#ifndef KOKKOSCTL_GPU
TEST_CASE("elements that own memory survive a move within their range") {
  using Words = std::vector<std::string>;
  const std::string long_word(100, 'a');
  Words words{long_word, "b", "c", "d"};
  std::string* const first = words.data();
  KE::move_backward(Kokkos::DefaultHostExecutionSpace(), first, first + 3, first + 4);
  KE::move(Kokkos::DefaultHostExecutionSpace(), first + 1, first + 4, first + 1);
  CHECK(Words(first + 1, first + 4) == Words{long_word, "b", "c"});
}
#endif
