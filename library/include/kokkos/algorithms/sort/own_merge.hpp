// A stable merge sort for a GPU whose vendor supplies none.
//
// Each thread sorts a short run. Then every pass merges pairs of runs: a thread finds by bisection
// where its piece of the output starts in both (the merge path of Green, McColl and Bader, 2012),
// so that all threads have the same work however long the runs are.
#pragma once

#include <kokkos/algorithms/sort/order.hpp>
#include <kokkos/algorithms/sort/rows.hpp>

#include <cstddef>

namespace Kokkos::detail::gpu {

template <class Key, class Value, class Comparator>
struct MergePass {
  static constexpr std::size_t piece = 8;  // the items that one thread writes

  Items<Key, Value> from, to;
  std::size_t count;
  std::size_t run;  // the length of the sorted runs in `from`; 0 before there are any
  Comparator comparator;

  KOKKOS_FUNCTION void operator()(std::size_t thread) const {
    Comparator precedes = comparator;  // as with std::sort, its operator() need not be const
    const std::size_t begin = thread * piece;
    if (run == 0)
      insert(begin, capped(begin + piece), precedes);
    else
      merge(begin, capped(begin + piece), precedes);
  }

  KOKKOS_FUNCTION std::size_t capped(std::size_t place) const {
    return place < count ? place : count;
  }

  KOKKOS_FUNCTION void insert(std::size_t begin, std::size_t end, Comparator& precedes) const {
    for (std::size_t i = begin; i < end; ++i) {
      std::size_t at = i;
      for (; at > begin && precedes(from.keys[i], to.keys[at - 1]); --at) to.copy(at, to, at - 1);
      to.copy(at, from, i);
    }
  }

  // Other threads read the same keys as they search, so items are copied and not moved.
  KOKKOS_FUNCTION void merge(std::size_t begin, std::size_t end, Comparator& precedes) const {
    const std::size_t first = begin & ~(2 * run - 1);
    const std::size_t middle = capped(first + run);
    const std::size_t last = capped(middle + run);

    // Of the `before` items that precede this piece, how many are the left run's? Ties go to that.
    const std::size_t before = begin - first;
    std::size_t least = before > last - middle ? before - (last - middle) : 0;
    std::size_t most = before < middle - first ? before : middle - first;
    while (least < most) {
      const std::size_t guess = (least + most) / 2;
      if (precedes(from.keys[middle + before - guess - 1], from.keys[first + guess]))
        most = guess;
      else
        least = guess + 1;
    }

    std::size_t left = first + least;
    std::size_t right = middle + before - least;
    for (std::size_t out = begin; out < end; ++out) {
      const bool takes_right =
          left == middle || (right < last && precedes(from.keys[right], from.keys[left]));
      to.copy(out, from, takes_right ? right++ : left++);
    }
  }
};

// Returns whichever of `items` and `spare` holds the result.
template <class Space, class Key, class Value, class Comparator>
Items<Key, Value> merge_sort(const Space& space, Items<Key, Value> items, Items<Key, Value> spare,
                             std::size_t count, const Comparator& comparator) {
  using Pass = MergePass<Key, Value, Comparator>;
  const std::size_t threads = (count + Pass::piece - 1) / Pass::piece;
  for (std::size_t run = 0; run < count; run = run == 0 ? Pass::piece : 2 * run) {
    detail::for_each_index(space, "Kokkos::sort", threads,
                           Pass{items, spare, count, run, comparator});
    std::swap(items, spare);
  }
  return items;
}

}  // namespace Kokkos::detail::gpu
