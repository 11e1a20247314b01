// Compiled for an MI250X. Its hardware add does nothing in fine-grained memory, so the assembly must
// have compare-and-swap in its place.
#define __device__ __attribute__((device))
#include <kokkos/base/vendor_atomics_hip.hpp>

__attribute__((global)) void add(double* sum) { Kokkos::detail::vendor::fetch_add(sum, 1.0); }
