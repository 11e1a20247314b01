// The limit on a host team's size.
#include <kokkos/host/launch.hpp>

#include "runtime/host_instance.hpp"

namespace Kokkos::detail::host {

// Checked only simulates its threads, so it always has them all.
int largest_team(InstanceRef where) {
  return where.backend == Backend::checked ? concurrency_of(where) : Crew(where).size();
}

}  // namespace Kokkos::detail::host
