// Cuts a range into tiles whose values fit shared memory, and launches a parallel_scan over them.
#include <kokkos/base/error.hpp>

#include "gpu/results.hpp"
#include "gpu/submission.hpp"
#include "gpu/tuning.hpp"
#include "runtime/gpu_runtime.hpp"

#include <algorithm>

namespace Kokkos::detail::gpu {
namespace {

// Gives the workspace a ticket and a board of notices, all zero. See gpu/look_back.hpp.
void set_up_board(Submission& submission, const Grid& grid, std::size_t value_bytes,
                  ReduceWorkspace& workspace) {
  const std::int64_t group = std::min(grid.threads(), submission.warp_width());
  const auto notices = static_cast<std::size_t>(grid.blocks + divide_up(grid.blocks, group));
  const std::size_t notice_bytes =
      divide_up(value_bytes, posted_piece_bytes) * sizeof(std::uint64_t);
  constexpr std::size_t ticket_bytes = 128;  // a cache line of its own
  const std::size_t bytes = ticket_bytes + notices * notice_bytes;

  GpuInstance& instance = submission.instance();
  char* const board = instance.partials.at_least(bytes);
  gpu_set({Backend::gpu, &instance}, board, 0, bytes);
  workspace.ticket = reinterpret_cast<unsigned*>(board);
  workspace.partials = board + ticket_bytes;
}

}  // namespace

void launch_scan(const Loop& loop, const Kernel& kernel, const Results& results) {
  const std::int64_t count = volume_of(loop);
  if (count == 0 && results.count == 0) return;
  Submission submission(loop.where, kernel);

  Grid grid;
  grid.width = static_cast<int>(
      std::clamp<std::size_t>(submission.most_shared_bytes() / results.bytes, 1,
                              std::min(tuning::scan_threads, submission.most_threads())));

  // One block needs no look-back, so a range that fits one gets one. A longer range is spread over
  // all processors before its tiles grow. An odd depth keeps threads off each other's memory banks.
  const auto deepest = std::clamp<std::int64_t>(
      static_cast<std::int64_t>(tuning::scan_bytes_per_thread / results.bytes), 1, 32);
  const auto rows = divide_up<std::int64_t>(count, grid.width);
  const std::int64_t wanted = rows < deepest ? rows : rows / submission.processors();
  const auto depth = static_cast<int>(std::min(wanted, deepest - 1) | 1);

  grid.shared_bytes = results.bytes * grid.width * depth;
  grid.blocks = std::max<std::int64_t>(divide_up<std::int64_t>(rows, depth), 1);
  if (grid.blocks > submission.most_blocks(grid.width))
    throw_error("Kokkos: kernel \"%s\" has too many points for one scan. Split its range.",
                kernel.label);

  ReduceWorkspace workspace{};
  if (grid.blocks > 1) set_up_board(submission, grid, results.bytes, workspace);
  const ScanTiling tiling{loop.box.begin[0], count, depth};
  submit_with_results(submission, grid, &tiling, workspace, results, false);
}

}  // namespace Kokkos::detail::gpu
