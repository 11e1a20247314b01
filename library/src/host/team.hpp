// What the threads of a host team share.
#pragma once

#include <kokkos/host/team_thread.hpp>

#include "host/barrier.hpp"

#include <vector>

namespace Kokkos::detail::host {

class Team {
 public:
  std::vector<void*> addresses;  // one for each thread
  Barrier barrier;
};

}  // namespace Kokkos::detail::host
