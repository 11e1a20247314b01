// Large copies between a GPU and ordinary host memory. The driver passes these through pinned
// memory with one thread, at a fraction of the link's speed. This does so with all of the host's
// workers, and leaves the program's memory as it is.
#pragma once

#include "runtime/gpu_workspace.hpp"

#include <array>
#include <cstddef>
#include <mutex>

namespace Kokkos::detail {

class StagedCopy {
 public:
  explicit StagedCopy(GpuDevice& gpu) : ring_(gpu, Memory::pinned) {}
  ~StagedCopy();
  StagedCopy(const StagedCopy&) = delete;
  StagedCopy& operator=(const StagedCopy&) = delete;

  // Returns false, having done nothing, if the driver would do the copy as well. Otherwise the
  // copy is done with the host's memory, and the rest of it is queued.
  bool run(vendor::Stream stream, char* to, const char* from, std::size_t bytes);

 private:
  static constexpr std::size_t slots = 4;

  std::mutex lock_;
  GpuBuffer ring_;  // the link works on some slots while the host works on another
  std::array<vendor::Event, slots> link_is_done_{};
};

}  // namespace Kokkos::detail
