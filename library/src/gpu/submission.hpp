// One kernel on its way to a stream: what the driver says about it, and the launch itself.
#pragma once

#include <kokkos/gpu/launch.hpp>

#include "gpu/grid.hpp"
#include "runtime/gpu_instance.hpp"

#include <cstddef>
#include <mutex>

namespace Kokkos::detail::gpu {

// Has the sole use of the instance's workspace for as long as it lives.
class Submission {
 public:
  Submission(InstanceRef where, const Kernel& kernel);

  GpuInstance& instance() const { return instance_; }
  const Target& target() const { return target_; }
  KernelFacts& facts() const { return facts_; }

  // `plan` is the kernel's second parameter. `workspace` is null for a parallel_for.
  void submit(Grid grid, const void* plan, const ReduceWorkspace* workspace);

 private:
  int blocks_per_processor(const Grid& grid);
  void allow_shared_bytes(std::size_t bytes);

  const Kernel& kernel_;
  GpuInstance& instance_;
  std::scoped_lock<std::mutex> lock_;
  KernelFacts& facts_;
  Target target_;
};

}  // namespace Kokkos::detail::gpu
