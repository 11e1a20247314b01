// Runs for, reduce and scan over a loop nest on a host instance.
#include <kokkos/host/launch.hpp>

#include "host/barrier.hpp"
#include "host/division.hpp"
#include "host/schedule.hpp"
#include "host/slots.hpp"
#include "runtime/host_instance.hpp"

#include <algorithm>

namespace Kokkos::detail::host {
namespace {

// All that a worker reads of a launch, by value and side by side. Each cache line that goes from
// the caller to the workers takes longer than a short kernel's own work, and a pointer to follow
// would make it wait for one before it can ask for the next.
struct alignas(128) LoopJob {
  LoopJob(const Loop& loop, const Kernel<Box>& kernel, const WorkerLease& lease, Tickets* tickets,
          const Reduction* reduction)
      : run(kernel.run),
        functor(kernel.functor),
        pieces(Division::units_of(loop), lease.size(), tickets,
               std::max<std::int64_t>(loop.chunk, 0), reduction),
        division(loop) {}

  // The caller starts slot 0. Any other is started by its worker, in whose cache it then stays.
  void* start(std::size_t slot) const {
    if (slot > 0 && slots.construct) slots.construct(slots.reducer, slots[slot]);
    return slots[slot];
  }

  void run_piece(decltype(Kernel<Box>::run) function, std::size_t piece, void* slot) const {
    division.for_each_box(pieces[piece],
                          [&](const Box& box) { function(functor, slots.reducer, box, slot); });
  }

  void operator()(int worker, int workers) const {
    for (std::size_t p = worker; p < pieces.count(); p = pieces.after(p, workers))
      run_piece(run, p, start(p));
  }

  decltype(Kernel<Box>::run) run;
  const void* functor;
  SlotPlaces slots;
  Pieces pieces;
  Division division;
};

// Each piece is totalled, and then run again from the total of those before it. Of n pieces, number
// p keeps its running value in slot p and its total in slot n + p.
struct Scan {
  void operator()(int worker, int workers) const {
    const std::size_t n = job.pieces.count();
    if (n > 1) {
      for (std::size_t p = worker; p < n; p += workers) job.run_piece(count, p, job.start(n + p));
      totalled.meet(workers);
    }
    for (std::size_t p = worker; p < n; p += workers) {
      void* const running = job.start(p);
      for (std::size_t before = 0; before < p; ++before)
        join(job.slots.reducer, running, job.slots[n + before]);
      job.run_piece(job.run, p, running);
    }
  }

  LoopJob job;
  decltype(Kernel<Box>::run) count;
  decltype(Operations::join) join;
  mutable Barrier totalled{};
};

// A kernel's rows run along dimension 0, which in a flipped loop crosses memory. So the rows are
// cut short, and their points become a few streams that each run along memory, side by side.
Loop in_flipped_tiles(Loop loop) {
  constexpr std::int64_t streams = 8;
  constexpr std::int64_t tile_points = 2048;
  std::int64_t left = tile_points / streams;
  std::int64_t points = 1;
  for (std::size_t d = loop.rank - 1; d > 0; --d) {
    loop.tile[d] = std::min(loop.box.end[d] - loop.box.begin[d], left);
    left /= loop.tile[d];
    points *= loop.tile[d];
  }
  loop.tile[0] = left > 1 ? tile_points / points : streams;
  loop.tiles_reversed = true;
  return loop;
}

}  // namespace

void WorkerLauncher::launch(const Loop& given, const Kernel<Box>& kernel,
                            const Reduction* reduction) {
  const bool flips = given.flipped && (!reduction || reduction->operations.joins_in_any_order);
  const Loop& loop = flips ? in_flipped_tiles(given) : given;
  WorkerLease lease(loop.where, kernel.label);
  Tickets tickets;
  LoopJob job(loop, kernel, lease, loop.dynamic ? &tickets : nullptr, reduction);
  const std::size_t count = std::max<std::size_t>(job.pieces.count(), 1);
  Slots slots(reduction, 1, lease.workspace(Slots::bytes_for(reduction, count)));
  job.slots = slots.places();
  lease.run_functor(count, job, kernel.functor);
  slots.adopt(count);
  slots.join_all_and_finish();
}

void WorkerLauncher::launch_scan(const Loop& loop, const Kernel<Box>& count,
                                 const Kernel<Box>& commit, const Reduction& reduction) {
  WorkerLease lease(loop.where, commit.label);
  Scan scan{LoopJob(loop, commit, lease, nullptr, &reduction), count.run,
            reduction.operations.join};
  const std::size_t n = std::max<std::size_t>(scan.job.pieces.count(), 1);
  const std::size_t slot_count = n > 1 ? 2 * n : 1;
  Slots slots(&reduction, 1, lease.workspace(Slots::bytes_for(&reduction, slot_count)));
  scan.job.slots = slots.places();
  lease.run_functor(n, scan, commit.functor);
  slots.adopt(slot_count);
  slots.store(n - 1);
}

}  // namespace Kokkos::detail::host
