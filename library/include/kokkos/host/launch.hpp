// The compiled half of the host engine. It divides the work among an instance's workers, and calls
// a kernel's one function for each part.
#pragma once

#include <kokkos/host/team_thread.hpp>
#include <kokkos/policy/box.hpp>
#include <kokkos/policy/results.hpp>
#include <kokkos/policy/team.hpp>

#include <cstddef>

namespace Kokkos::detail::host {

// No row of a box is longer, so that a kernel can count along it in an int.
inline constexpr int longest_row = 1 << 30;

// The teams [first, end) of a league, as one of their threads sees them.
struct TeamShare {
  TeamThread thread;
  int first, end, league_size;
  ScratchPool scratch[2];
};

// `run` does the work of a Box or a TeamShare, which is never empty. In a reduction or a scan it
// continues from the value in `slot` and leaves the new one there.
template <class Part>
struct Kernel {
  const char* label;
  void (*run)(const void* functor, const void* reducer, const Part& part, void* slot);
  const void* functor;
};

// A ReduceOps without its types.
struct Operations {
  void (*construct)(const void* reducer, void* slot);
  void (*join)(const void* reducer, void* into, void* from);
  void (*final)(const void* reducer, void* slot);
  void (*store)(const void* reducer, void* slot, void* const* results);
  void (*destroy)(const void* reducer, void* slot);
  bool needs_runs;
  bool joins_in_any_order;
};

struct Reduction {
  const Operations& operations;
  const void* reducer;
  const Results& results;
};

struct WorkerLauncher {
  // `reduction` is null for a parallel_for.
  static void launch(const Loop& loop, const Kernel<Box>& kernel, const Reduction* reduction);
  static void launch(const League& league, const Kernel<TeamShare>& kernel,
                     const Reduction* reduction);

  // The kernels call the functor with `final` false and true.
  static void launch_scan(const Loop& loop, const Kernel<Box>& count, const Kernel<Box>& commit,
                          const Reduction& reduction);

  // For a launch from this caller, which gets one thread inside a kernel or an OpenMP region.
  static TeamSizes team_sizes(const League& league);
};

}  // namespace Kokkos::detail::host
