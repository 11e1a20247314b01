// The sizes that a host's teams can and should have.
#include <kokkos/host/launch.hpp>

#include "runtime/host_instance.hpp"

namespace Kokkos::detail::host {

// Checked only simulates its threads, so it always has them all. Four are enough to show a missing
// barrier or single, and few enough to be quick.
TeamSizes team_sizes(InstanceRef where) {
  if (where.backend == Backend::checked) return {concurrency_of(where), 4};
  return {WorkerLease(where).size(), 1};
}

}  // namespace Kokkos::detail::host
