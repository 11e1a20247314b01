// Host memory as arrays want it: aligned, and on huge pages when large.
#pragma once

#include <cstddef>

namespace Kokkos::detail {

struct HostBlock {
  void* base = nullptr;
  void* data = nullptr;         // null when memory has run out
  std::size_t large_bytes = 0;  // of a block on huge pages
};

HostBlock allocate_host(std::size_t bytes, std::size_t alignment);
void free_host(const HostBlock& block);

// Returns the large blocks that were kept for reuse to the system.
void empty_host_cache();

}  // namespace Kokkos::detail
