// Runs a league on the Checked back end, a team at a time.
#include "checked/device.hpp"
#include "checked/partials.hpp"
#include "checked/shuffle.hpp"
#include "checked/turns.hpp"
#include "gpu/grid.hpp"
#include "host/team.hpp"
#include "runtime/host_instance.hpp"

namespace Kokkos::detail::checked {
namespace {

// The most generous of GPUs, for a kernel that needs few registers.
gpu::Target any_gpu(const char* label) {
  constexpr std::size_t shared_bytes = std::size_t{227} << 10;
  return {label,
          {.warp_width = 32,
           .processors = 1,
           .threads_per_processor = 2 * largest_team,
           .default_shared_bytes = shared_bytes,
           .most_shared_bytes = shared_bytes,
           .most_grid_threads = UINT64_MAX,
           .memory_bytes = SIZE_MAX},
          {.most_threads = largest_team, .registers = 0, .static_shared_bytes = 0},
          [](const gpu::Grid&) { return 1; }};
}

}  // namespace

// Four threads are enough to show a missing barrier or single, and few enough to be quick.
TeamSizes Launcher::team_sizes(const League& league) {
  const int most = gpu::team_sizes(league, any_gpu("")).most;
  return {most, std::min(most, 4)};
}

int team_size_for(const League& league, const char* label) {
  gpu::plan_teams(league, any_gpu(label));
  return league.team_size > 0 ? league.team_size : Launcher::team_sizes(league).best;
}

void Launcher::launch(const League& league, const host::Kernel<host::TeamShare>& kernel,
                      const host::Reduction* reduction) {
  const int size = team_size_for(league, kernel.label);
  const std::size_t level0 = pool_bytes(league, 0, size);
  const std::size_t level1 = pool_bytes(league, 1, size);
  const std::size_t partial_bytes = Partials::bytes_for(reduction, size);
  const std::size_t scratch = host::in_whole_lines(level0) + level1;

  WorkerLease lease(league.where, kernel.label);
  char* const workspace = static_cast<char*>(lease.workspace(partial_bytes + scratch));
  char* const pool = workspace + partial_bytes;
  Partials partials(reduction, size, workspace);
  host::Team team;
  team.addresses.resize(size);

  int league_rank = 0;
  Turns turns(size, [&](int rank) {
    const host::TeamShare share{host::TeamThread(&team, rank, size),
                                league_rank,
                                league_rank + 1,
                                static_cast<int>(league.size),
                                {{pool, pool + level0}, {pool + scratch - level1, pool + scratch}}};
    kernel.run(kernel.functor, partials.reducer(), share, partials.of_thread(rank));
  });
  in_turn(reduction, league.size, [&](std::size_t next) {
    league_rank = static_cast<int>(next);
    poison(pool, scratch);
    turns.run_team(league_rank);
    partials.collect();
  });
  partials.finish();
}

}  // namespace Kokkos::detail::checked
