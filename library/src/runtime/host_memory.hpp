// Host memory as arrays want it: aligned, and on huge pages when large.
#pragma once

#include <cstddef>

namespace Kokkos::detail {

struct HostBlock {
  void* base;  // for std::free
  void* data;  // null when memory has run out
};

HostBlock allocate_host(std::size_t bytes, std::size_t alignment);

}  // namespace Kokkos::detail
