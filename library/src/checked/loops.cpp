// Runs for, reduce and scan over a loop nest on the Checked back end, one point at a time.
#include "checked/device.hpp"
#include "checked/partials.hpp"
#include "checked/shuffle.hpp"
#include "runtime/host_instance.hpp"

#include <algorithm>
#include <cstdint>

namespace Kokkos::detail::checked {
namespace {

// Runs the points numbered [first, first + count), which must lie in one row.
void run_points(const Loop& loop, const host::Kernel<Box>& kernel, const void* reducer,
                std::size_t first, std::size_t count, void* slot) {
  Box box;
  auto rest = static_cast<std::int64_t>(first);
  for (std::size_t d = 0; d < loop.rank; ++d) {
    std::int64_t offset = rest;
    if (d + 1 < loop.rank) {
      const std::int64_t extent = loop.box.end[d] - loop.box.begin[d];
      offset = rest % extent;
      rest /= extent;
    }
    box.begin[d] = loop.box.begin[d] + offset;
    box.end[d] = box.begin[d] + (d == 0 ? static_cast<std::int64_t>(count) : 1);
  }
  kernel.run(kernel.functor, reducer, box, slot);
}

// One level of a scan, over `count` parts. Slot `first` holds what comes before them all, and the
// slots after it are free. `total(part, slot)` adds a part up; `commit(part, slot)` finishes it,
// given what comes before it.
template <class Total, class Commit>
void scan_parts(const host::Slots& slots, std::size_t first, std::size_t count, const Total& total,
                const Commit& commit) {
  const std::size_t sum = first + count;
  for (std::size_t part = 0; part + 1 < count; ++part) {
    slots.reset(sum);
    total(part, sum);
    slots.assign(first + part + 1, first + part);
    slots.join(first + part + 1, sum);
  }
  shuffled(count, [&](std::size_t part) { commit(part, first + part); });
}

}  // namespace

void Launcher::launch(const Loop& loop, const host::Kernel<Box>& kernel,
                      const host::Reduction* reduction) {
  const Blocks blocks(volume_of(loop));
  WorkerLease lease(loop.where, kernel.label);
  Partials partials(reduction, 1, lease.workspace(Partials::bytes_for(reduction, 1)));
  in_turn(reduction, blocks.count(), [&](std::size_t block) {
    in_turn(reduction, blocks.size(block), [&](std::size_t point) {
      run_points(loop, kernel, partials.reducer(), Blocks::first(block) + point, 1,
                 partials.of_thread(0));
      partials.collect();
    });
  });
  partials.finish();
}

// Scans the blocks, and within each block its points. Totals are joined in the order of the
// indices, since a scan's join need not commute. Only the final calls are shuffled.
void Launcher::launch_scan(const Loop& loop, const host::Kernel<Box>& count,
                           const host::Kernel<Box>& commit, const host::Reduction& reduction) {
  const Blocks blocks(volume_of(loop));
  WorkerLease lease(loop.where, commit.label);
  const std::size_t result = 0;
  const std::size_t of_blocks = 1;
  const std::size_t of_points = of_blocks + blocks.count() + 1;
  const std::size_t slot_count = of_points + blocks.size(0) + 1;
  const host::Slots slots(&reduction, slot_count,
                          lease.workspace(host::Slots::bytes_for(&reduction, slot_count)));

  const auto total_block = [&](std::size_t block, std::size_t slot) {
    run_points(loop, count, slots.reducer(), Blocks::first(block), blocks.size(block), slots[slot]);
  };
  const auto commit_block = [&](std::size_t block, std::size_t before) {
    const auto on_point = [&](const host::Kernel<Box>& kernel) {
      return [&](std::size_t point, std::size_t slot) {
        run_points(loop, kernel, slots.reducer(), Blocks::first(block) + point, 1, slots[slot]);
      };
    };
    slots.assign(of_points, before);
    scan_parts(slots, of_points, blocks.size(block), on_point(count), on_point(commit));
    if (block + 1 == blocks.count()) slots.assign(result, of_points + blocks.size(block) - 1);
  };
  scan_parts(slots, of_blocks, blocks.count(), total_block, commit_block);
  slots.store(result);
}

}  // namespace Kokkos::detail::checked
