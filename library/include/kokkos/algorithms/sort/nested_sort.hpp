// Sorts by the threads of a team, or by the lanes of a thread. They are in place and not stable.
#pragma once

#include <kokkos/algorithms/sort/heap_sort.hpp>
#include <kokkos/algorithms/sort/order.hpp>
#include <kokkos/base/swap.hpp>
#include <kokkos/policy/nested.hpp>

namespace Kokkos {
namespace detail {

template <class Keys, class Values, class Comparator>
struct KeyedViews {
  const Keys& keys;
  const Values& values;
  const Comparator& comparator;

  KOKKOS_FUNCTION bool precedes(unsigned i, unsigned j) const {
    return comparator(keys(i), keys(j));
  }
  KOKKOS_FUNCTION void swap(unsigned i, unsigned j) const {
    kokkos_swap(keys(i), keys(j));
    if constexpr (has_values<Values>) kokkos_swap(values(i), values(j));
  }
};

// A bitonic network in which every comparison puts the lesser item first: a merge starts by pairing
// each item with its mirror image. Imagined items beyond the end are then the greatest and never
// move, so their comparisons are skipped and the count need not be a power of two.
template <Level Shared, class TeamThread, class Items>
KOKKOS_FUNCTION void bitonic_sort(const TeamThread& thread, const Items& items, unsigned count) {
  for (unsigned run = 1; run < count; run *= 2) {
    for (unsigned gap = run; gap > 0; gap /= 2) {
      const unsigned pairs = ((count + 2 * gap - 1) & ~(2 * gap - 1)) / 2;
      const Stride<unsigned> mine = thread.template share<Shared>(0U, pairs);
      for (unsigned pair = mine.begin; pair < mine.end; pair += mine.step) {
        const unsigned low = 2 * pair - (pair & (gap - 1));
        const unsigned high = low ^ (gap == run ? 2 * gap - 1 : gap);
        if (high < count && items.precedes(high, low)) items.swap(low, high);
      }
      thread.template barrier<Shared>();
    }
  }
}

template <Level Shared, class Member, class Keys, class Values, class Comparator>
KOKKOS_FUNCTION void sort_nested(const Member& team, const Keys& keys, const Values& values,
                                 const Comparator& comparator) {
  if constexpr (has_values<Values>) {
    if (values.extent(0) != keys.extent(0))
      Kokkos::abort("A nested sort by key needs as many values as keys.");
  }
  const KeyedViews<Keys, Values, Comparator> items{keys, values, comparator};
  const auto count = static_cast<unsigned>(keys.extent(0));
  const auto& thread = team.thread();
  thread.template barrier<Shared>();
  KOKKOSCTL_IF_TRACED(tracer::begin_single();)  // no two lanes do the same here
  if (thread.template width<Shared>() == 1)
    detail::heap_sort(items, count);
  else
    detail::bitonic_sort<Shared>(thread, items, count);
  KOKKOSCTL_IF_TRACED(tracer::end_single();)
}

}  // namespace detail

namespace Experimental {

// sort_team(team, keys [, comparator]) and sort_by_key_team(team, keys, values [, comparator]) must
// be called by every thread of the team. The _thread forms are called by one, and use its lanes.
#define KOKKOSCTL_NESTED_SORTS(SORT, SORT_BY_KEY, LEVEL)                                           \
  template <class Member, class Keys, class Values,                                                \
            class Comparator = ::Kokkos::detail::Ascending>                                        \
  KOKKOS_FUNCTION void SORT_BY_KEY(const Member& team, const Keys& keys, const Values& values,     \
                                   const Comparator& comparator = Comparator()) {                  \
    ::Kokkos::detail::sort_nested<::Kokkos::detail::Level::LEVEL>(team, keys, values, comparator); \
  }                                                                                                \
  template <class Member, class Keys, class Comparator = ::Kokkos::detail::Ascending>              \
  KOKKOS_FUNCTION void SORT(const Member& team, const Keys& keys,                                  \
                            const Comparator& comparator = Comparator()) {                         \
    Experimental::SORT_BY_KEY(team, keys, ::Kokkos::detail::NoValue{}, comparator);                \
  }

KOKKOSCTL_NESTED_SORTS(sort_team, sort_by_key_team, all)
KOKKOSCTL_NESTED_SORTS(sort_thread, sort_by_key_thread, lanes)

#undef KOKKOSCTL_NESTED_SORTS

}  // namespace Experimental
}  // namespace Kokkos
