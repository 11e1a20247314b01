// Chooses the grid for a launch. These are pure functions of the work, the kernel's facts, the
// device's limits and tuning.hpp: they call no driver, and are built and tested without a GPU.
#pragma once

#include <kokkos/gpu/plans.hpp>
#include <kokkos/policy/team.hpp>

#include "runtime/gpu_limits.hpp"

#include <algorithm>
#include <climits>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <vector>

namespace Kokkos::detail::gpu {

template <class Integer>
Integer divide_up(Integer count, Integer unit) {
  return count / unit + (count % unit != 0 ? 1 : 0);
}

template <class Integer>
Integer round_up(Integer count, Integer unit) {
  return divide_up(count, unit) * unit;
}

// One kernel on one device.
struct Target {
  const char* label;  // for messages
  GpuLimits device;
  KernelLimits kernel;
  std::function<int(const Grid&)> blocks_per_processor{};  // that run at once

  std::size_t most_shared_bytes() const {
    return device.most_shared_bytes - kernel.static_shared_bytes;
  }
  std::int64_t most_blocks(int threads) const {
    return static_cast<std::int64_t>(
        std::min<std::uint64_t>(INT_MAX, device.most_grid_threads / threads));
  }
  std::int64_t resident_blocks(const Grid& grid) const {
    return std::int64_t{std::max(blocks_per_processor(grid), 1)} * device.processors;
  }
};

// A grid, and the plan that tells its threads their work.
template <class Plan>
struct Planned {
  Grid grid;
  Plan plan;
};

// Each throws if the work cannot be launched. `reduction` is null for a parallel_for; otherwise
// the grid goes on to plan_reduction.
Planned<Tiling> plan_loop(const Loop& loop, const Target& target, const Reduction* reduction);
Planned<Runs> plan_runs(const Loop& loop, const Target& target, const Reduction& reduction);
Planned<Teams> plan_teams(const League& league, const Target& target);
Planned<ScanTiling> plan_scan(const Loop& loop, const Target& target, std::size_t value_bytes);

// The numbers of the shapes that give a parallel_for different blocks. The first is 0, which is
// plan_loop's own choice.
std::vector<int> shapes_to_try(const Loop& loop, const Target& target);
Planned<Tiling> plan_loop_as(int shape, const Loop& loop, const Target& target);

// Whether a loop is likely to do little but stream through its arrays. Going backwards gains
// TeaLeaf 4%, and costs stencils and LULESH's gathers as much.
bool only_streams(const Loop& loop, const Target& target);

// The same for loops whose extents are within a factor of two or so, and likely to want one shape.
std::uint64_t size_class(const Loop& loop);

// The workspace of a reduction or scan. See ReduceWorkspace.
struct WorkspaceLayout {
  std::size_t partial_bytes = 0;
  std::size_t slot_bytes = 0;  // 0 unless the threads' values are in device memory
  std::size_t slot_pitch = 0;
  unsigned slots_offset = 0;
};

// `grid.blocks` is the most that have work. Fewer may run, with more shared memory.
Planned<WorkspaceLayout> plan_reduction(Grid grid, const Target& target,
                                        const Reduction& reduction);

// The bytes in which a scan's tiles post their totals. See gpu/look_back.hpp.
std::size_t board_bytes(const Grid& grid, const Target& target, std::size_t value_bytes);

// Both are 0 if not even one thread's scratch fits.
TeamSizes team_sizes(const League& league, const Target& target);

// What is assumed of a kernel that is not known, given its launch bound or 0.
KernelLimits limits_of_any_kernel(unsigned most_threads);

}  // namespace Kokkos::detail::gpu
