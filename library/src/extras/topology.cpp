// Kokkos::hwloc in a build without hwloc.
#include <kokkos/extras/hwloc.hpp>

#ifndef KOKKOS_ENABLE_HWLOC
namespace Kokkos::hwloc {

bool available() { return false; }
unsigned get_available_numa_count() { return 1; }
unsigned get_available_cores_per_numa() { return 1; }
unsigned get_available_threads_per_core() { return 1; }
bool can_bind_threads() { return false; }
bool pin_threads() { return false; }

}  // namespace Kokkos::hwloc
#endif
