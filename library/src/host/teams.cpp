// Runs a league on a host instance. Neighbouring workers form a team, which takes its share of the
// league's ranks one after another.
#include <kokkos/base/error.hpp>
#include <kokkos/host/launch.hpp>

#include "host/schedule.hpp"
#include "host/slots.hpp"
#include "host/team.hpp"
#include "runtime/host_instance.hpp"

#include <algorithm>
#include <vector>

namespace Kokkos::detail::host {
namespace {

void meet(Team& team, observer::Meeting meeting) {
  if (!observer::barrier(meeting)) team.barrier.meet(team.addresses.size());
}

}  // namespace

void wait_for_team(Team& team) noexcept { meet(team, observer::Meeting::barrier); }

void* const* exchange(Team& team, int rank, void* address) noexcept {
  team.addresses[rank] = address;
  meet(team, observer::Meeting::collective);
  return team.addresses.data();
}

TeamSizes WorkerLauncher::team_sizes(const League& league) {
  return {WorkerLease(league.where).size(), 1};
}

void WorkerLauncher::launch(const League& league, const Kernel<TeamShare>& kernel,
                            const Reduction* reduction) {
  WorkerLease lease(league.where, kernel.label);
  const int size = std::max(league.team_size, 1);
  if (size > lease.size())
    throw_error(
        "Kokkos: kernel \"%s\" asks for teams of %d threads, but %s has %d here. Use "
        "Kokkos::AUTO or team_size_max().",
        kernel.label, size, name_of(league.where.backend), lease.size());

  Tickets tickets;
  const Pieces pieces(league.size, lease.size() / size, league.dynamic ? &tickets : nullptr,
                      std::max(league.chunk, 0), reduction);
  const std::size_t team_count = std::min<std::size_t>(lease.size() / size, pieces.count());
  std::vector<Team> teams(size > 1 ? team_count : 0);
  for (Team& team : teams) team.addresses.resize(size);

  const std::size_t level0 = in_whole_lines(pool_bytes(league, 0, size));
  const std::size_t level1 = pool_bytes(league, 1, size);
  const std::size_t scratch = level0 + in_whole_lines(level1);
  const std::size_t slot_count = std::max<std::size_t>(pieces.count() * size, 1);
  const std::size_t slot_bytes = Slots::bytes_for(reduction, slot_count);
  char* const workspace = static_cast<char*>(lease.workspace(slot_bytes + team_count * scratch));
  const Slots slots(reduction, slot_count, workspace);

  lease.run_functor(team_count * size, [&](int worker, int workers) {
    const std::size_t active = std::min<std::size_t>(workers / size, team_count);
    if (active == 0 && team_count > 0)
      abort_with(
          "Kokkos: kernel \"%s\" needs teams of %d threads, but OpenMP started only %d. "
          "Check OMP_DYNAMIC and OMP_THREAD_LIMIT.",
          kernel.label, size, workers);
    const std::size_t team = worker / size;
    const int rank = worker % size;
    if (team >= active) return;

    char* const pool = workspace + slot_bytes + team * scratch;
    TeamShare share{TeamThread(size > 1 ? &teams[team] : nullptr, rank, size),
                    0,
                    0,
                    static_cast<int>(league.size),
                    {{pool, pool + level0}, {pool + level0, pool + level0 + level1}}};
    for (std::size_t p = team; p < pieces.count();) {
      share.first = static_cast<int>(pieces[p].begin);
      share.end = static_cast<int>(pieces[p].end);
      kernel.run(kernel.functor, slots.reducer(), share, slots[p * size + rank]);
      if (rank == 0 || !pieces.dynamic()) p = pieces.after(p, active);
      if (pieces.dynamic()) share.thread.broadcast<Level::threads>(p, 0);
    }
  });
  slots.join_all_and_finish();
}

}  // namespace Kokkos::detail::host
