// The compile suite: how long the files in benchmarks/compile take to compile against a Kokkos.
#pragma once

#include "report/benchmark.hpp"

namespace kokkosctl {

/// Adds a result for each file and variant. Throws Error if one does not build.
void time_compiles(const Store& store, const Configuration& configuration, bool quick,
                   Report& report);

}  // namespace kokkosctl
