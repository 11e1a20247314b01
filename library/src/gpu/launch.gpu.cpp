// Launches each pattern: plans its grid, finds it workspace, and submits it.
#include "gpu/grid.hpp"
#include "gpu/results.hpp"
#include "gpu/submission.hpp"

namespace Kokkos::detail::gpu {
namespace {

unsigned* cleared_ticket(GpuInstance& instance, GpuWorkspace& memory) {
  char* const ticket = memory.ticket.at_least(sizeof(unsigned));
  if (!memory.ticket_cleared) instance.set_bytes(ticket, 0, sizeof(unsigned));
  memory.ticket_cleared = true;
  return reinterpret_cast<unsigned*>(ticket);
}

void submit(Submission& submission, const Grid& wanted, const void* plan,
            const Reduction* reduction) {
  if (!reduction) return submission.submit(wanted, plan, nullptr);
  const auto [grid, layout] = plan_reduction(wanted, submission.target(), *reduction);
  GpuInstance& instance = submission.instance();
  GpuWorkspace& memory = instance.workspace();
  char* const partials = memory.partials.at_least(layout.partial_bytes + layout.slot_bytes);

  ReduceWorkspace workspace{};
  workspace.ticket = cleared_ticket(instance, memory);
  workspace.partials = partials;
  workspace.slots = layout.slot_bytes > 0 ? partials + layout.partial_bytes : nullptr;
  workspace.slots_offset = layout.slots_offset;
  workspace.slot_pitch = layout.slot_pitch;
  submit_with_results(submission, grid, plan, workspace, reduction->results,
                      instance.gpu.facts.fence_reaches_host);
}

// A kernel that is longer than one round of blocks leaves only its last data in the cache.
bool is_long(const Submission& submission, std::int64_t threads) {
  const GpuLimits& device = submission.target().device;
  return threads > std::int64_t{device.processors} * device.threads_per_processor;
}

// For a kernel that has one order, as a reduction does for the sake of its bits.
void note_forward_sweep(Submission& submission, std::int64_t threads) {
  if (is_long(submission, threads)) submission.instance().cache_holds_ends = true;
}

// One that `is_free` starts from the end where the last long kernel stopped.
bool sweeps_backwards(Submission& submission, std::int64_t threads, bool is_free) {
  if (!is_long(submission, threads)) return false;
  bool& cache_holds_ends = submission.instance().cache_holds_ends;
  const bool backwards = is_free && cache_holds_ends && launches_adapt();
  cache_holds_ends = !backwards;
  return backwards;
}

void launch_for(Submission& submission, const Loop& loop) {
  const std::int64_t points = volume_of(loop);
  const bool streams = only_streams(loop, submission.target());
  const auto launch_as = [&](int shape) {
    auto [grid, tiling] = plan_loop_as(shape, loop, submission.target());
    tiling.backwards = sweeps_backwards(submission, points, streams);
    submission.submit(grid, &tiling, nullptr);
  };
  if (!launches_adapt()) return launch_as(0);

  auto& contests = submission.facts().contests;
  const std::uint64_t size = size_class(loop);
  auto contest = contests.find(size);
  if (contest == contests.end())
    contest = contests.try_emplace(size, shapes_to_try(loop, submission.target())).first;
  contest->second.run(submission.instance().stream, static_cast<double>(points), launch_as);
}

Target any_kernel_on(InstanceRef where, unsigned most_threads) {
  return {"", GpuInstance::activate(where).gpu.facts.limits, limits_of_any_kernel(most_threads)};
}

}  // namespace

void launch(const Loop& loop, const Kernel& kernel, const Reduction* reduction) {
  if (!reduction && volume_of(loop) == 0) return;
  Submission submission(loop.where, kernel);
  if (!reduction) return launch_for(submission, loop);
  note_forward_sweep(submission, volume_of(loop));
  if (reduction->needs_runs) {
    const auto [grid, runs] = plan_runs(loop, submission.target(), *reduction);
    return submit(submission, grid, &runs, reduction);
  }
  const auto [grid, tiling] = plan_loop(loop, submission.target(), reduction);
  submit(submission, grid, &tiling, reduction);
}

void launch(const League& league, const Kernel& kernel, const Reduction* reduction) {
  Submission submission(league.where, kernel);
  auto [grid, teams] = plan_teams(league, submission.target());
  if (!reduction && league.size == 0) return;
  note_forward_sweep(submission, grid.blocks * grid.threads());
  if (teams.level1_bytes > 0)
    teams.level1 =
        submission.instance().workspace().scratch.at_least(teams.level1_bytes * grid.blocks);
  submit(submission, grid, &teams, reduction);
}

void launch_scan(const Loop& loop, const Kernel& kernel, const Results& results) {
  if (results.count == 0 && volume_of(loop) == 0) return;
  Submission submission(loop.where, kernel);
  const auto [grid, tiling] = plan_scan(loop, submission.target(), results.bytes);
  note_forward_sweep(submission, tiling.count);

  ReduceWorkspace workspace{};
  if (grid.blocks > 1) {
    constexpr std::size_t ticket_bytes = 128;  // a cache line of its own
    const std::size_t bytes = ticket_bytes + board_bytes(grid, submission.target(), results.bytes);
    char* const memory = submission.instance().workspace().partials.at_least(bytes);
    submission.instance().set_bytes(memory, 0, bytes);
    workspace.ticket = reinterpret_cast<unsigned*>(memory);
    workspace.partials = memory + ticket_bytes;
  }
  submit_with_results(submission, grid, &tiling, workspace, results, false);
}

TeamSizes team_sizes(const League& league, KernelCode code) {
  if (!code.handle) return team_sizes_of_any(league, 0);
  const Kernel kernel{"team_size_max", code, {}, {}};
  return team_sizes(league, Submission(league.where, kernel).target());
}

TeamSizes team_sizes_of_any(const League& league, unsigned most_threads) {
  return team_sizes(league, any_kernel_on(league.where, most_threads));
}

int most_lanes() { return any_kernel_on({DefaultExecutionSpace::backend}, 0).device.warp_width; }

// Level 1 is limited only by the device's memory. Programs that ask get a size that many teams can
// have at once.
int most_scratch(int level) {
  if (level == 1) return 20 << 20;
  return static_cast<int>(any_kernel_on({DefaultExecutionSpace::backend}, 0).most_shared_bytes() -
                          memory_alignment);
}

}  // namespace Kokkos::detail::gpu
