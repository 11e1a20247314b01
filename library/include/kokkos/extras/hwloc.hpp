// Kokkos::hwloc: the shape of the processors that this process may use, and pinning to them.
// In a build without Kokkos_ENABLE_HWLOC every count is 1 and nothing is pinned.
#pragma once

#include <kokkos/base/macros.hpp>

namespace Kokkos::hwloc {

// Whether the library was built with hwloc.
bool available();

// Where nodes or cores differ, these are the least of any.
unsigned get_available_numa_count();
unsigned get_available_cores_per_numa();
unsigned get_available_threads_per_core();

// Whether the system lets pin_threads work.
bool can_bind_threads();

// Gives each thread of the default host instance processors of its own, spread over the NUMA nodes,
// and returns whether it could. The calling thread stays free, and its share is left for it: any
// thread that it started later would inherit its binding.
bool pin_threads();

}  // namespace Kokkos::hwloc
