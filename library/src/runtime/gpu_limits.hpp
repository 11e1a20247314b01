// What a GPU and a kernel allow, as plain numbers that need no vendor's header.
#pragma once

#include <cstddef>
#include <cstdint>

namespace Kokkos::detail {

struct GpuLimits {
  int warp_width;
  int processors;
  int threads_per_processor;
  std::size_t default_shared_bytes;  // for a block of any kernel
  std::size_t most_shared_bytes;     // for a block of a kernel that has asked
  std::uint64_t most_grid_threads;
  std::size_t memory_bytes;
};

struct KernelLimits {
  int most_threads;  // in a block
  int registers;     // of a thread
  std::size_t static_shared_bytes;
  bool may_start_early = false;  // its code waits for the kernel before it
  int warp_width = 0;            // if each kernel has its own
};

}  // namespace Kokkos::detail
