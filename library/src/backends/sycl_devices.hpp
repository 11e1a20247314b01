// The SYCL devices that Kokkos numbers, and the queues that it knows on each.
#pragma once

#include <kokkos/base/macros.hpp>

#include "runtime/gpu_limits.hpp"

#include <deque>
#include <mutex>
#include <optional>
#include <vector>

namespace Kokkos::detail {

class SyclDevice {
 public:
  explicit SyclDevice(const sycl::device& chosen);

  // Both are in-order, and watched.
  sycl::queue new_queue();
  sycl::queue& own_queue();

  // wait() waits for a queue until it has been forgotten as often as it was watched.
  void watch(const sycl::queue& queue);
  void forget(const sycl::queue& queue);
  void wait();

  const sycl::device device;
  const sycl::context context;  // the platform's default, which a program's queues have too
  const GpuLimits limits;

 private:
  std::mutex lock_;
  std::vector<sycl::queue> watched_;
  std::once_flag has_own_queue_;
  std::optional<sycl::queue> own_queue_;
};

// The GPUs of one platform. Where there is none, and the library was built for no particular GPU,
// whatever other devices there are.
std::deque<SyclDevice>& sycl_devices();

// Throws if the device is not one of those.
int sycl_device_number(const sycl::device& device);

// Whether a profiling tag can be submitted to the queue.
bool keeps_times(const sycl::queue& queue);

}  // namespace Kokkos::detail
