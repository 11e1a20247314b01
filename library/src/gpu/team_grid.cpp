// Grids for leagues: one block for each team that runs at a time.
#include <kokkos/base/error.hpp>

#include "gpu/grid.hpp"
#include "gpu/tuning.hpp"

#include <algorithm>
#include <bit>

namespace Kokkos::detail::gpu {
namespace {

// A power of two, so that a thread's lanes share a warp.
int lanes_of(const League& league, const Target& target) {
  const int lanes = std::clamp(league.vector_length, 1,
                               std::min(target.device.warp_width, target.kernel.most_threads));
  return static_cast<int>(std::bit_floor(static_cast<unsigned>(lanes)));
}

}  // namespace

// Every kernel can have 256 threads, however many registers it uses. The shared memory is set aside
// for team collectives.
KernelLimits limits_of_any_kernel(unsigned most_threads) {
  constexpr unsigned threads = 256;
  return {static_cast<int>(most_threads == 0 ? threads : std::min(most_threads, threads)), 0,
          4 << 10};
}

TeamSizes team_sizes(const League& league, const Target& target) {
  const int lanes = lanes_of(league, target);
  const auto scratch = [&](int size) { return pool_bytes(league, 0, size); };
  int most = target.kernel.most_threads / lanes;
  while (most > 0 && scratch(most) > target.most_shared_bytes()) --most;

  // Where scratch memory lets few teams share a processor, larger ones keep it busy.
  int best = std::min(std::max(tuning::team_threads / lanes, 1), most);
  const auto threads_on_processor = [&](int size) {
    return target.device.most_shared_bytes / (scratch(size) + 1) * size * lanes;
  };
  const auto half_full = static_cast<std::size_t>(target.device.threads_per_processor / 2);
  while (best > 0 && 2 * best <= most && threads_on_processor(best) < half_full &&
         threads_on_processor(2 * best) > threads_on_processor(best) * 3 / 2)
    best *= 2;
  return {most, best};
}

Planned<Teams> plan_teams(const League& league, const Target& target) {
  Grid grid;
  grid.width = lanes_of(league, target);
  grid.height =
      league.team_size > 0 ? league.team_size : std::max(team_sizes(league, target).best, 1);
  if (const int most = target.kernel.most_threads / grid.width; grid.height > most)
    throw_error(
        "Kokkos: kernel \"%s\" asks for teams of %d threads with %d vector lanes, but on a GPU it "
        "can have at "
        "most %d. Use Kokkos::AUTO or team_size_max().",
        target.label, grid.height, grid.width, most);
  grid.shared_bytes = pool_bytes(league, 0, grid.height);
  if (grid.shared_bytes > target.most_shared_bytes())
    throw_error(
        "Kokkos: kernel \"%s\" needs %zu bytes of level 0 scratch for a team of %d, but on a GPU "
        "it can have "
        "at most %zu. Ask for less, or use level 1.",
        target.label, grid.shared_bytes, grid.height, target.most_shared_bytes());
  if (league.size == 0) return {};  // one thread, which joins nothing to the identity

  grid.blocks = std::min(league.size, target.most_blocks(grid.threads()));
  const std::size_t level1_bytes = round_up(pool_bytes(league, 1, grid.height), memory_alignment);
  if (level1_bytes > 0) {
    // Blocks that are not running would only hold memory. Huge pools get fewer blocks still.
    const auto affordable =
        static_cast<std::int64_t>(target.device.memory_bytes / 16 / level1_bytes);
    grid.blocks = std::clamp<std::int64_t>(std::min(target.resident_blocks(grid), affordable), 1,
                                           grid.blocks);
  }
  return {grid,
          {static_cast<unsigned>(league.size), static_cast<unsigned>(grid.shared_bytes),
           level1_bytes, nullptr, static_cast<unsigned>(grid.width)}};
}

}  // namespace Kokkos::detail::gpu
