// The public names of the standard algorithms. Each is written once, on an executor and iterators,
// and gets its other signatures here.
#pragma once

#include <kokkos/algorithms/standard/elementwise.hpp>
#include <kokkos/algorithms/standard/extremes.hpp>
#include <kokkos/algorithms/standard/forms.hpp>
#include <kokkos/algorithms/standard/numeric.hpp>
#include <kokkos/algorithms/standard/searching.hpp>
#include <kokkos/algorithms/standard/selecting.hpp>

// Defines NAME(label, space, ...), NAME(space, ...) and NAME(team, ...). FORM, from forms.hpp, says
// what Views stand for. These are functions and not objects, because SIMD overloads some names.
#define KOKKOSCTL_ALGORITHM(NAME, FORM)                                                        \
  namespace detail::standard {                                                                 \
  struct NAME##_overloads {                                                                    \
    template <class... Arguments>                                                              \
    KOKKOS_FUNCTION static auto call(const Arguments&... arguments) {                          \
      return standard::NAME(static_cast<Decayed<Arguments>>(arguments)...);                    \
    }                                                                                          \
  };                                                                                           \
  }                                                                                            \
  namespace Experimental {                                                                     \
  template <detail::AnyExecutionSpace Space, class... Arguments>                               \
  auto NAME(detail::Label label, const Space& space, const Arguments&... arguments) {          \
    return detail::standard::run_on_space<detail::standard::NAME##_overloads,                  \
                                          detail::standard::FORM>(label, space, arguments...); \
  }                                                                                            \
  template <detail::AnyExecutionSpace Space, class First, class... Rest>                       \
  auto NAME(const Space& space, const First& first, const Rest&... rest) {                     \
    return Experimental::NAME(is_view_v<First> ? "Kokkos::" #NAME "_view_api_default"          \
                                               : "Kokkos::" #NAME "_iterator_api_default",     \
                              space, first, rest...);                                          \
  }                                                                                            \
  template <detail::TeamHandle Team, class... Arguments>                                       \
  KOKKOS_FUNCTION auto NAME(const Team& team, const Arguments&... arguments) {                 \
    return detail::standard::run<detail::standard::NAME##_overloads, detail::standard::FORM>(  \
        detail::standard::InTeam<Team>(team), arguments...);                                   \
  }                                                                                            \
  }

// Each does what the standard library's algorithm of that name does, and has finished on return. It
// takes an optional label and an instance, or a team whose threads all make the call; then
// iterators, or Views of rank 1 in place of ranges. docs/algorithms.md has the rules for functors
// and overlap.
//
//   namespace KE = Kokkos::Experimental;
//   const auto end = KE::copy_if(space, x, kept, KOKKOS_LAMBDA(double v) { return v > 0; });
//   const double sum = KE::reduce(space, KE::begin(kept), end);
namespace Kokkos {

// searching.hpp
KOKKOSCTL_ALGORITHM(find, OneRange)
KOKKOSCTL_ALGORITHM(find_if, OneRange)
KOKKOSCTL_ALGORITHM(find_if_not, OneRange)
KOKKOSCTL_ALGORITHM(all_of, OneRange)
KOKKOSCTL_ALGORITHM(any_of, OneRange)
KOKKOSCTL_ALGORITHM(none_of, OneRange)
KOKKOSCTL_ALGORITHM(partition_point, OneRange)
KOKKOSCTL_ALGORITHM(is_partitioned, OneRange)
KOKKOSCTL_ALGORITHM(adjacent_find, OneRange)
KOKKOSCTL_ALGORITHM(is_sorted, OneRange)
KOKKOSCTL_ALGORITHM(is_sorted_until, OneRange)
KOKKOSCTL_ALGORITHM(search_n, OneRange)
KOKKOSCTL_ALGORITHM(mismatch, TwoRanges)
KOKKOSCTL_ALGORITHM(equal, TwoRanges)
KOKKOSCTL_ALGORITHM(lexicographical_compare, TwoRanges)
KOKKOSCTL_ALGORITHM(search, TwoRanges)
KOKKOSCTL_ALGORITHM(find_end, TwoRanges)
KOKKOSCTL_ALGORITHM(find_first_of, TwoRanges)

// extremes.hpp
KOKKOSCTL_ALGORITHM(min_element, OneRange)
KOKKOSCTL_ALGORITHM(max_element, OneRange)
KOKKOSCTL_ALGORITHM(minmax_element, OneRange)

// elementwise.hpp
KOKKOSCTL_ALGORITHM(for_each, OneRange)
KOKKOSCTL_ALGORITHM(fill, OneRange)
KOKKOSCTL_ALGORITHM(generate, OneRange)
KOKKOSCTL_ALGORITHM(copy, OneRange)
KOKKOSCTL_ALGORITHM(move, OneRange)
KOKKOSCTL_ALGORITHM(transform, OneRange)
KOKKOSCTL_ALGORITHM(replace, OneRange)
KOKKOSCTL_ALGORITHM(replace_if, OneRange)
KOKKOSCTL_ALGORITHM(replace_copy, OneRange)
KOKKOSCTL_ALGORITHM(replace_copy_if, OneRange)
KOKKOSCTL_ALGORITHM(swap_ranges, OneRange)
KOKKOSCTL_ALGORITHM(reverse, OneRange)
KOKKOSCTL_ALGORITHM(reverse_copy, OneRange)
KOKKOSCTL_ALGORITHM(for_each_n, Counted)
KOKKOSCTL_ALGORITHM(fill_n, Counted)
KOKKOSCTL_ALGORITHM(generate_n, Counted)
KOKKOSCTL_ALGORITHM(copy_n, Counted)
KOKKOSCTL_ALGORITHM(copy_backward, Backward)
KOKKOSCTL_ALGORITHM(move_backward, Backward)
KOKKOSCTL_ALGORITHM(rotate, Pivoted)
KOKKOSCTL_ALGORITHM(rotate_copy, Pivoted)

// selecting.hpp
KOKKOSCTL_ALGORITHM(copy_if, OneRange)
KOKKOSCTL_ALGORITHM(remove, OneRange)
KOKKOSCTL_ALGORITHM(remove_if, OneRange)
KOKKOSCTL_ALGORITHM(remove_copy, OneRange)
KOKKOSCTL_ALGORITHM(remove_copy_if, OneRange)
KOKKOSCTL_ALGORITHM(partition_copy, OneRange)
KOKKOSCTL_ALGORITHM(unique, OneRange)
KOKKOSCTL_ALGORITHM(unique_copy, OneRange)
KOKKOSCTL_ALGORITHM(shift_left, OneRange)
KOKKOSCTL_ALGORITHM(shift_right, OneRange)

// numeric.hpp
KOKKOSCTL_ALGORITHM(count, OneRange)
KOKKOSCTL_ALGORITHM(count_if, OneRange)
KOKKOSCTL_ALGORITHM(reduce, OneRange)
KOKKOSCTL_ALGORITHM(transform_reduce, OneRange)
KOKKOSCTL_ALGORITHM(exclusive_scan, OneRange)
KOKKOSCTL_ALGORITHM(inclusive_scan, OneRange)
KOKKOSCTL_ALGORITHM(transform_exclusive_scan, OneRange)
KOKKOSCTL_ALGORITHM(transform_inclusive_scan, OneRange)
KOKKOSCTL_ALGORITHM(adjacent_difference, OneRange)

}  // namespace Kokkos

#undef KOKKOSCTL_ALGORITHM
