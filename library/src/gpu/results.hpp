// The host's side of a reduction or scan: workspace for the blocks, and the way to the results.
#pragma once

#include "gpu/submission.hpp"

namespace Kokkos::detail::gpu {

// Launches a reduction. `grid.blocks` is the most that have work; this picks how many run. It may
// add to the shared memory.
void submit_reduction(Submission& submission, Grid grid, const void* plan,
                      const Reduction& reduction);

// Launches a kernel whose `workspace` lacks only the results' addresses. Returns once the results
// are there, unless the kernel itself can store them all and none is a variable. `may_poll` says
// that the kernel sets `workspace.finished`.
void submit_with_results(Submission& submission, const Grid& grid, const void* plan,
                         ReduceWorkspace& workspace, const Results& results, bool may_poll);

}  // namespace Kokkos::detail::gpu
