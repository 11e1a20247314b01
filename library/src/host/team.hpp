// What the threads of a host team share.
#pragma once

#include <kokkos/host/seat.hpp>

#include <atomic>
#include <cstddef>
#include <vector>

namespace Kokkos::detail::host {

class alignas(128) Team {
 public:
  std::vector<void*> addresses;  // one for each thread
  std::atomic<std::size_t> arrived{0};
  std::atomic<unsigned> round{0};
};

}  // namespace Kokkos::detail::host
