// What MPI launchers and batch systems say, in the environment, about the ranks on this node. The
// library does not link MPI.
#pragma once

#include "runtime/environment.hpp"

namespace Kokkos::detail {

// This process's number among them; 0 outside a launcher.
int local_rank(const Environment& environment);

// How many there are; 1 outside a launcher.
int local_rank_count(const Environment& environment);

}  // namespace Kokkos::detail
