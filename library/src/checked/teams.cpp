// Runs a league on the Checked back end, a team at a time. The threads of a team take turns on the
// one host thread, each running as far as the next barrier.
#include <kokkos/base/error.hpp>

#include "checked/device.hpp"
#include "checked/fiber.hpp"
#include "checked/partials.hpp"
#include "checked/shuffle.hpp"
#include "gpu/grid.hpp"
#include "host/team.hpp"
#include "runtime/host_instance.hpp"

#include <array>
#include <deque>
#include <functional>
#include <utility>

namespace Kokkos::detail::checked {
namespace {

using observer::Meeting;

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

// A thread needs a fiber of its own only once it waits. One that ends leaves its fiber to the next,
// so that a kernel with no barrier needs just one.
class Turns {
 public:
  // `thread(turn)` runs the thread that has that turn.
  Turns(int size, std::function<void(int turn)> thread) : size_(size), thread_(std::move(thread)) {}

  void run_team(int league_rank) {
    if (size_ == 1) return thread_(0);
    current = this;
    started_ = 0;
    for (std::size_t f = 0; started_ < size_; ++f) {
      if (f == fibers_.size()) fibers_.emplace_back(&serve, this);
      fibers_[f].resume();
    }
    while (waiting_ != Counts{}) {
      require_all_at_one_meeting(league_rank);
      waiting_ = {};
      for (Fiber& fiber : fibers_) fiber.resume();
    }
  }

  static void wait(Meeting meeting) {
    ++current->waiting_[static_cast<std::size_t>(meeting)];
    Fiber::pause();
  }

 private:
  using Counts = std::array<int, 2>;  // by Meeting

  static void serve(void* context) {
    auto& turns = *static_cast<Turns*>(context);
    for (;; Fiber::pause())
      while (turns.started_ < turns.size_) turns.thread_(turns.started_++);
  }

  void require_all_at_one_meeting(int league_rank) const {
    const auto [at_barrier, at_collective] = waiting_;
    if (at_barrier == size_ || at_collective == size_) return;
    abort_with(
        "Kokkos: in %s, the threads of team %d have parted: %d at a barrier, %d at a reduction, "
        "scan or broadcast, and %d finished. Every thread of a team must reach each of these.",
        running_code().c_str(), league_rank, at_barrier, at_collective,
        size_ - at_barrier - at_collective);
  }

  static inline thread_local Turns* current = nullptr;

  const int size_;
  const std::function<void(int)> thread_;
  std::deque<Fiber> fibers_;
  int started_ = 0;
  Counts waiting_{};
};

}  // namespace

void wait_for_team(Meeting meeting) { Turns::wait(meeting); }

// Four threads are enough to show a missing barrier or single, and few enough to be quick.
TeamSizes Launcher::team_sizes(const League& league) {
  const int most = gpu::team_sizes(league, any_gpu("")).most;
  return {most, std::min(most, 4)};
}

void Launcher::launch(const League& league, const host::Kernel<host::TeamShare>& kernel,
                      const host::Reduction* reduction) {
  gpu::plan_teams(league, any_gpu(kernel.label));  // throws if no GPU could run the teams
  const int size = league.team_size > 0 ? league.team_size : team_sizes(league).best;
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

  // A thread that reads too early is caught only if it runs before the writer. So every other team
  // runs backwards, which tries each pair of threads both ways round.
  const Shuffle order(size);
  bool backwards = false;
  int league_rank = 0;
  Turns turns(size, [&](int turn) {
    const auto rank = static_cast<int>(order[backwards ? size - 1 - turn : turn]);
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
    backwards = !backwards;
  });
  partials.finish();
}

}  // namespace Kokkos::detail::checked
