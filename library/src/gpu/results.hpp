// The way from a reduction or scan to its results.
#pragma once

#include "gpu/submission.hpp"

namespace Kokkos::detail::gpu {

// Launches a kernel whose `workspace` lacks only the results' addresses. Returns once the results
// are there, unless the kernel itself can store them all and none is a variable. `may_poll` says
// that the kernel sets `workspace.finished`.
void submit_with_results(Submission& submission, const Grid& grid, const void* plan,
                         ReduceWorkspace& workspace, const Results& results, bool may_poll);

}  // namespace Kokkos::detail::gpu
