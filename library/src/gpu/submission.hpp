// One kernel on its way to a stream: what the driver says about it, and the launch itself.
#pragma once

#include <kokkos/gpu/launch.hpp>
#include <kokkos/gpu/plans.hpp>

#include "runtime/gpu_instance.hpp"

#include <cstddef>
#include <cstdint>
#include <mutex>

namespace Kokkos::detail::gpu {

template <class Integer>
Integer divide_up(Integer count, Integer unit) {
  return count / unit + (count % unit != 0 ? 1 : 0);
}

template <class Integer>
Integer round_up(Integer count, Integer unit) {
  return divide_up(count, unit) * unit;
}

struct Grid {
  std::int64_t blocks = 1;
  int width = 1;   // threadIdx.x
  int height = 1;  // threadIdx.y
  std::size_t shared_bytes = 0;

  int threads() const { return width * height; }
};

// Has the sole use of the instance's workspace for as long as it lives.
class Submission {
 public:
  Submission(InstanceRef where, const Kernel& kernel);

  GpuInstance& instance() const { return instance_; }
  const char* label() const { return kernel_.label; }

  int warp_width() const { return instance_.gpu.properties.warpSize; }
  int processors() const { return instance_.gpu.properties.multiProcessorCount; }

  int registers() const { return facts_.registers; }
  int most_threads() const { return facts_.most_threads; }
  std::size_t most_shared_bytes() const;
  std::int64_t most_blocks(int threads) const;

  // How many such blocks the whole GPU runs at once.
  std::int64_t resident_blocks(const Grid& grid);

  // `plan` is the kernel's second parameter.
  void submit(const Grid& grid, const void* plan, const ReduceWorkspace* workspace);

 private:
  void allow_shared_bytes(std::size_t bytes);

  const Kernel& kernel_;
  GpuInstance& instance_;
  std::scoped_lock<std::mutex> lock_;
  KernelFacts& facts_;
};

}  // namespace Kokkos::detail::gpu
