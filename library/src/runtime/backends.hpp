// What initialisation and finalisation need from the back ends.
#pragma once

#include <cstddef>
#include <iosfwd>
#include <optional>

namespace Kokkos::detail {

struct BackendSettings {
  int threads = 1;                                // of the parallel host back end
  int device = 0;                                 // the default instance's GPU
  std::optional<std::size_t> device_cache_bytes;  // unset: the default bound
  std::size_t pinned_bytes = 0;                   // of host Views that the library may pin
  bool tuning = true;                             // whether GPU launches adapt to the program
};

// The GPUs that the driver shows: 0 if it shows none or is broken, -1 in a build with no GPU back
// end. It may be called at any time.
int visible_gpu_count();

// Why visible_gpu_count() is 0, in the driver's words.
const char* why_no_gpu();

// What the OpenMP runtime would use for a parallel region now; unset in a build without OpenMP.
std::optional<int> openmp_default_threads();

// The processors that OpenMP may use. It can pin the main thread before main() starts, which hides
// the process's own affinity mask. Unset in a build without OpenMP.
std::optional<int> openmp_processors();

// Creates every back end's default instance.
void start_backends(const BackendSettings& settings);

// Waits for all work, then releases the default instances and cached memory.
void stop_backends();

// Describes each back end and its hardware, for print_configuration.
void describe_backends(std::ostream& out, bool verbose);

}  // namespace Kokkos::detail
