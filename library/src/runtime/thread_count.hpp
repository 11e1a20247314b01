// How many host threads to use when no setting says.
#pragma once

#include <optional>

#include "runtime/environment.hpp"

namespace Kokkos::detail {

struct Processors {
  int in_mask;               // that this process may run on
  int in_job;                // that it and the other ranks on its node may run on
  std::optional<int> quota;  // whose time their cgroup may use
  int ranks = 1;             // on the node, this process included
};

// The most threads that each rank can run with no two threads competing. At least 1.
int threads_that_fit(const Processors& processors);

// The threads that fit here, unless OpenMP's own settings ask for a number.
int default_thread_count(const Environment& environment);

}  // namespace Kokkos::detail
