// The host's merge sort. Each worker sorts a share, and then runs are merged in pairs, round after
// round. In every round each worker writes its own share of the output, so all stay busy to the
// end.
#include <kokkos/algorithms/sort/host_sorts.hpp>
#include <kokkos/runtime/hooks.hpp>

#include "runtime/host_instance.hpp"

#include <algorithm>
#include <bit>
#include <vector>

namespace Kokkos::detail::host {
namespace {

// With fewer keys for each, waking the workers costs more than they save.
constexpr std::size_t least_merged_share = 1024;

// Two sorted runs that are to be merged.
struct Pair {
  Run left, right;
};

// Removes from `rest` the first `count` items of its merge, and returns them. The two parts make up
// the whole whatever the comparator says, so a faulty one loses no key.
Pair take_first(const MergeSteps& steps, int side, Pair& rest, std::size_t count) {
  const auto [left, right] = rest;
  std::size_t low = count - std::min(count, right.end - right.begin);
  std::size_t high = std::min(count, left.end - left.begin);
  while (low < high) {
    const std::size_t from_left = low + (high - low) / 2;
    if (steps.precedes(side, right.begin + count - from_left - 1, left.begin + from_left))
      high = from_left;
    else
      low = from_left + 1;
  }
  rest.left.begin += low;
  rest.right.begin += count - low;
  return {{left.begin, rest.left.begin}, {right.begin, rest.right.begin}};
}

}  // namespace

void merge_sort(InstanceRef where, std::size_t count, const MergeSteps& steps) {
  const hooks::Scope reported(hooks::Event::parallel_for, "Kokkos::sort", nullptr, where);
  WorkerLease lease(where, "Kokkos::sort");
  const auto parts = std::clamp<std::size_t>(count / least_merged_share, 1, lease.size());
  const auto start = [&](std::size_t p) {
    return share_of(count, std::min(p, parts), parts).begin;
  };
  const auto each_part = [&](const auto& work) {
    lease.run(parts, [&](int worker, int workers) {
      for (std::size_t p = worker; p < parts; p += workers) work(p);
    });
  };

  // Each round changes sides, and the last must end on the program's.
  const auto rounds = std::bit_width(parts - 1);
  int side = rounds % 2 == 0 ? 0 : 1;
  each_part([&](std::size_t p) { steps.sort({start(p), start(p + 1)}, side); });

  std::vector<Pair> inputs(parts);
  for (std::size_t width = 1; width < parts; width *= 2, side = 1 - side) {
    Pair rest{};
    for (std::size_t p = 0; p < parts; ++p) {
      if (p % (2 * width) == 0)
        rest = {{start(p), start(p + width)}, {start(p + width), start(p + 2 * width)}};
      inputs[p] = take_first(steps, side, rest, start(p + 1) - start(p));
    }
    each_part([&](std::size_t p) { steps.merge(side, inputs[p].left, inputs[p].right, start(p)); });
  }
}

}  // namespace Kokkos::detail::host
