// Workspace in device or pinned memory, for the work on one stream.
#pragma once

#include <kokkos/runtime/backend.hpp>

#include <cstddef>

namespace Kokkos::detail {

// A buffer that only grows. A stream runs its kernels one after another, so each can reuse it.
class GpuBuffer {
 public:
  GpuBuffer(Memory memory, int device) : memory_(memory), device_(device) {}
  ~GpuBuffer();
  GpuBuffer(const GpuBuffer&) = delete;
  GpuBuffer& operator=(const GpuBuffer&) = delete;

  // The content does not survive growth.
  char* at_least(std::size_t bytes);

 private:
  void release();

  const Memory memory_;
  const int device_;
  char* data_ = nullptr;
  std::size_t bytes_ = 0;
};

}  // namespace Kokkos::detail
