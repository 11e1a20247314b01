// Each standard algorithm agrees with the standard library's, on a space and in a team.
#include "standard_trial.hpp"

namespace trial {

struct Below {
  KOKKOS_FUNCTION bool operator()(int x) const { return x < bound; }
  int bound;
};

// True is any number but 0.
struct Uneven {
  KOKKOS_FUNCTION int operator()(int x) const { return x % 3; }
};

struct SameHalf {
  KOKKOS_FUNCTION bool operator()(int x, int y) const { return x / 2 == y / 2; }
};

// Shows arguments that are passed in the wrong order.
struct OneMore {
  KOKKOS_FUNCTION bool operator()(int x, int y) const { return x == y + 1; }
};

struct LowerTen {
  KOKKOS_FUNCTION bool operator()(int x, int y) const { return x / 10 < y / 10; }
};

struct Mix {
  KOKKOS_FUNCTION int operator()() const { return 11; }
  KOKKOS_FUNCTION int operator()(int x) const { return x * x % 7; }
  KOKKOS_FUNCTION int operator()(int x, int y) const { return 3 * x - y; }
};

struct Increment {
  KOKKOS_FUNCTION void operator()(int& x) const { ++x; }
};

// Zero is not its identity.
struct Least {
  KOKKOS_FUNCTION int operator()(int x, int y) const { return x < y ? x : y; }
};

// Associative, but not commutative.
struct LastOdd {
  KOKKOS_FUNCTION int operator()(int x, int y) const { return y % 2 != 0 ? y : x % 2 != 0 ? x : y; }
};

// std::for_each returns its functor, and ours nothing.
inline void increment_each(int* first, int* last, Increment f) { std::for_each(first, last, f); }

}  // namespace trial

using namespace trial;

#define A t.a.begin, t.a.end
#define PREFIX t.prefix.begin, t.prefix.end
#define PATTERN t.pattern.begin, t.pattern.end

TEST_ON_EACH_SPACE("searches agree with the standard library") {
  AGREES(find, (A, 3), (t.a, 3));
  AGREES(find_if, (A, Uneven{}), (t.a, Uneven{}));
  AGREES(find_if_not, (A, Below{30}), (t.a, Below{30}));
  AGREES(all_of, (A, Below{45}), (t.a, Below{45}));
  AGREES(any_of, (A, Below{1}), (t.a, Below{1}));
  AGREES(none_of, (A, Below{1}), (t.a, Below{1}));
  AGREES(is_partitioned, (A, Below{25}), (t.a, Below{25}));
  AGREES_WITH(std::find_if_not, partition_point, (A, Below{25}), (t.a, Below{25}));
  AGREES(adjacent_find, (A), (t.a));
  AGREES(adjacent_find, (A, OneMore{}), (t.a, OneMore{}));
  AGREES(is_sorted, (A), (t.a));
  AGREES(is_sorted_until, (A, LowerTen{}), (t.a, LowerTen{}));
  AGREES(mismatch, (A, PREFIX), (t.a, t.prefix));
  AGREES(equal, (A, PREFIX), (t.a, t.prefix));
  AGREES(equal, (A, t.b.begin, SameHalf{}), (t.a, t.b, SameHalf{}));
  AGREES(lexicographical_compare, (A, PREFIX), (t.a, t.prefix));
  AGREES(lexicographical_compare, (PREFIX, A), (t.prefix, t.a));
  AGREES(search, (A, PATTERN), (t.a, t.pattern));
  AGREES(find_end, (A, PATTERN, OneMore{}), (t.a, t.pattern, OneMore{}));
  AGREES(find_first_of, (A, PATTERN, OneMore{}), (t.a, t.pattern, OneMore{}));
  AGREES(search_n, (A, t.k % 5, 2, OneMore{}), (t.a, t.k % 5, 2, OneMore{}));
  AGREES(min_element, (A), (t.a));
  AGREES(max_element, (A, LowerTen{}), (t.a, LowerTen{}));
  AGREES(minmax_element, (A), (t.a));
}

TEST_ON_EACH_SPACE("element-wise algorithms agree with the standard library") {
  AGREES_WITH(increment_each, for_each, (A, Increment{}), (t.a, Increment{}));
  AGREES(for_each_n, (t.a.begin, t.k, Increment{}), (t.a, t.k, Increment{}));
  AGREES(fill, (A, 7), (t.a, 7));
  AGREES(fill_n, (t.a.begin, t.k - 1, 7), (t.a, t.k - 1, 7));
  AGREES(generate, (A, Mix{}), (t.a, Mix{}));
  AGREES(generate_n, (t.a.begin, t.k, Mix{}), (t.a, t.k, Mix{}));
  AGREES(copy, (A, t.out.begin), (t.a, t.out));
  AGREES(copy_n, (t.a.begin, t.k, t.out.begin), (t.a, t.k, t.out));
  AGREES(copy_backward, (PREFIX, t.out.end), (t.prefix, t.out));
  AGREES(move, (A, t.out.begin), (t.a, t.out));
  AGREES(move_backward, (PREFIX, t.out.end), (t.prefix, t.out));
  AGREES(transform, (A, t.a.begin, Mix{}), (t.a, t.a, Mix{}));
  AGREES(transform, (A, t.b.begin, t.out.begin, Mix{}), (t.a, t.b, t.out, Mix{}));
  AGREES(replace, (A, 3, 77), (t.a, 3, 77));
  AGREES(replace_if, (A, Uneven{}, 77), (t.a, Uneven{}, 77));
  AGREES(replace_copy, (A, t.out.begin, 3, 77), (t.a, t.out, 3, 77));
  AGREES(replace_copy_if, (A, t.out.begin, Uneven{}, 77), (t.a, t.out, Uneven{}, 77));
  AGREES(swap_ranges, (PREFIX, t.out.begin), (t.prefix, t.out));
  AGREES(reverse, (A), (t.a));
  AGREES(reverse_copy, (A, t.out.begin), (t.a, t.out));
  AGREES(rotate, (t.a.begin, t.a.begin + t.k, t.a.end), (t.a, t.k));
  AGREES(rotate_copy, (t.a.begin, t.a.begin + t.k, t.a.end, t.out.begin), (t.a, t.k, t.out));
}

TEST_ON_EACH_SPACE("selections agree with the standard library") {
  AGREES(copy_if, (A, t.out.begin, Uneven{}), (t.a, t.out, Uneven{}));
  AGREES(remove, (A, 3), (t.a, 3));
  AGREES(remove_if, (A, Uneven{}), (t.a, Uneven{}));
  AGREES(remove_copy, (A, t.out.begin, 3), (t.a, t.out, 3));
  AGREES(remove_copy_if, (A, t.out.begin, Uneven{}), (t.a, t.out, Uneven{}));
  AGREES(partition_copy, (A, t.out.begin, t.spare.begin, Uneven{}),
         (t.a, t.out, t.spare, Uneven{}));
  AGREES(unique, (A), (t.a));
  AGREES(unique_copy, (A, t.out.begin, SameHalf{}), (t.a, t.out, SameHalf{}));
  AGREES(shift_left, (A, t.k), (t.a, t.k));
  AGREES(shift_right, (A, t.k), (t.a, t.k));
}

TEST_ON_EACH_SPACE("numeric algorithms agree with the standard library") {
  AGREES(count, (A, 3), (t.a, 3));
  AGREES(count_if, (A, Uneven{}), (t.a, Uneven{}));
  AGREES(reduce, (A), (t.a));
  AGREES(reduce, (A, 20, Least{}), (t.a, 20, Least{}));
  AGREES(transform_reduce, (A, t.b.begin, 5L), (t.a, t.b, 5L));
  AGREES(transform_reduce, (A, 3, Least{}, Mix{}), (t.a, 3, Least{}, Mix{}));
  AGREES(transform_reduce, (A, t.b.begin, 9, Least{}, Mix{}), (t.a, t.b, 9, Least{}, Mix{}));
  AGREES(inclusive_scan, (A, t.a.begin), (t.a, t.a));
  AGREES(inclusive_scan, (A, t.out.begin, LastOdd{}, 99), (t.a, t.out, LastOdd{}, 99));
  AGREES(exclusive_scan, (A, t.out.begin, 5), (t.a, t.out, 5));
  AGREES(exclusive_scan, (A, t.a.begin, 99, LastOdd{}), (t.a, t.a, 99, LastOdd{}));
  AGREES(transform_inclusive_scan, (A, t.out.begin, LastOdd{}, Mix{}),
         (t.a, t.out, LastOdd{}, Mix{}));
  AGREES(transform_exclusive_scan, (A, t.out.begin, 5, Least{}, Mix{}),
         (t.a, t.out, 5, Least{}, Mix{}));
  AGREES(adjacent_difference, (A, t.out.begin), (t.a, t.out));
}
