// A sort for one thread, in place and with no recursion, so that it can run inside any kernel.
#pragma once

#include <kokkos/base/macros.hpp>

namespace Kokkos::detail {

// `items` has precedes(i, j) and swap(i, j), for positions below `count`.
template <class Items, class Index>
KOKKOS_FUNCTION void heap_sort(const Items& items, Index count) {
  const auto sink = [&](Index parent, Index end) {
    while (parent < end / 2) {
      Index child = 2 * parent + 1;
      if (child + 1 < end && items.precedes(child, child + 1)) ++child;
      if (!items.precedes(parent, child)) return;
      items.swap(parent, child);
      parent = child;
    }
  };
  for (Index parent = count / 2; parent > 0; --parent) sink(parent - 1, count);
  for (Index end = count; end > 1; --end) {
    items.swap(0, end - 1);
    sink(0, end - 1);
  }
}

}  // namespace Kokkos::detail
