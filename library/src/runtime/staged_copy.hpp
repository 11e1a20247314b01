// Large copies between a GPU and ordinary host memory. The driver passes these through pinned
// memory with one thread, at a fraction of the link's speed. A staged_copy does so with all of the
// host's workers.
#pragma once

#include "runtime/gpu_buffer.hpp"

#include <cstddef>
#include <mutex>

namespace Kokkos::detail {

class GpuInstance;

class StagedCopy {
 public:
  explicit StagedCopy(int device) : halves_(Memory::pinned, device) {}

  // Does the whole copy and returns true, unless the driver would do it as well.
  bool copy(GpuInstance& instance, char* to, const char* from, std::size_t bytes);

 private:
  std::mutex lock_;
  GpuBuffer halves_;  // the link works on one while the host works on the other
};

}  // namespace Kokkos::detail
