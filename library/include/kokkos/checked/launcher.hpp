// Runs the host engine's kernels a point or a team thread at a time. See host::WorkerLauncher.
#pragma once

#include <kokkos/host/launch.hpp>

namespace Kokkos::detail::checked {

struct Launcher {
  static void launch(const Loop& loop, const host::Kernel<Box>& kernel,
                     const host::Reduction* reduction);
  static void launch(const League& league, const host::Kernel<host::TeamShare>& kernel,
                     const host::Reduction* reduction);
  static void launch_scan(const Loop& loop, const host::Kernel<Box>& count,
                          const host::Kernel<Box>& commit, const host::Reduction& reduction);
  static TeamSizes team_sizes(const League& league);
};

}  // namespace Kokkos::detail::checked
