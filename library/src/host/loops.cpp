// Runs for, reduce and scan over a loop nest on a host instance.
#include <kokkos/host/launch.hpp>

#include "host/checked.hpp"
#include "host/division.hpp"
#include "host/schedule.hpp"
#include "host/slots.hpp"
#include "runtime/host_instance.hpp"

#include <algorithm>

namespace Kokkos::detail::host {
namespace {

// Piece number p works on slot `first_slot + p`.
void run_pieces(Crew& crew, const Division& division, Pieces& pieces, const Kernel<Box>& kernel,
                const Slots& slots, std::size_t first_slot) {
  crew.run(pieces.count(), [&](int worker, int workers) {
    for (std::size_t p = worker; p < pieces.count(); p = pieces.after(p, workers))
      division.for_each_box(pieces[p], [&](const Box& box) {
        kernel.run(kernel.functor, slots.owner(), box, slots[first_slot + p]);
      });
  });
}

}  // namespace

void launch(const Loop& loop, const Kernel<Box>& kernel, const Reduction* reduction) {
  if constexpr (has_checked)
    if (loop.where.backend == Backend::checked) return checked::launch(loop, kernel, reduction);
  const Division division(loop);
  Crew crew(loop.where, kernel.label);
  Pieces pieces(division.units(), crew.size(), loop.dynamic, std::max<std::int64_t>(loop.chunk, 0),
                reduction != nullptr);
  const std::size_t count = std::max<std::size_t>(pieces.count(), 1);
  const Slots slots(reduction, count, crew.workspace(Slots::bytes_for(reduction, count)));
  run_pieces(crew, division, pieces, kernel, slots, 0);
  slots.join_all_and_finish();
}

// Each piece is totalled, and then run again from the total of those before it.
void launch_scan(const Loop& loop, const Kernel<Box>& count, const Kernel<Box>& commit,
                 const Reduction& reduction) {
  if constexpr (has_checked)
    if (loop.where.backend == Backend::checked)
      return checked::launch_scan(loop, count, commit, reduction);
  const Division division(loop);
  Crew crew(loop.where, commit.label);
  Pieces pieces(division.units(), crew.size(), false, 0, true);
  const std::size_t n = std::max<std::size_t>(pieces.count(), 1);
  const std::size_t totals = 0;
  const std::size_t prefixes = n;
  const Slots slots(&reduction, 2 * n, crew.workspace(Slots::bytes_for(&reduction, 2 * n)));

  if (n > 1) run_pieces(crew, division, pieces, count, slots, totals);
  for (std::size_t p = 1; p < n; ++p) {
    slots.join(prefixes + p, prefixes + p - 1);
    slots.join(prefixes + p, totals + p - 1);
  }
  run_pieces(crew, division, pieces, commit, slots, prefixes);
  slots.finish(prefixes + n - 1);
}

}  // namespace Kokkos::detail::host
