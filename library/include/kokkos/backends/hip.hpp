// The HIP back end.
#pragma once

#include <kokkos/runtime/spaces_gpu.hpp>

namespace Kokkos {

// The GPU's own memory, which the host reaches only by deep_copy. In a build for the MI300A the
// host can also use it directly, between fences.
class HIPSpace : public detail::DeviceMemorySpace<HIPSpace, detail::Memory::device> {
 public:
  static constexpr const char* name() { return "HIP"; }
};

// Memory that migrates to whichever side touches it.
class HIPManagedSpace : public detail::DeviceMemorySpace<HIPManagedSpace, detail::Memory::managed> {
 public:
  static constexpr const char* name() { return "HIPManaged"; }
};

// Host memory that kernels reach over the link, and that copies need not wait for.
class HIPHostPinnedSpace
    : public detail::DeviceMemorySpace<HIPHostPinnedSpace, detail::Memory::pinned> {
 public:
  static constexpr const char* name() { return "HIPHostPinned"; }
};

// Queues each kernel on a stream of the GPU, and returns at once.
class HIP : public detail::GpuExecutionSpace<HIP, HIPSpace> {
 public:
  using GpuExecutionSpace::GpuExecutionSpace;
  HIP() = default;

  // An instance that queues its work on the program's stream, on that stream's GPU.
  explicit HIP(detail::vendor::Stream stream, bool manage_stream = false)
      : GpuExecutionSpace(detail::make_gpu_instance(stream, manage_stream)) {}

  static constexpr const char* name() { return "HIP"; }
  static constexpr auto impl_tool_type = Tools::Experimental::DeviceType::HIP;

  auto hip_stream() const { return detail::stream_of(instance_ref()); }
  int hip_device() const { return detail::device_of(instance_ref()); }
  static const auto& hip_device_prop() { return detail::properties_of({backend}); }
};

namespace Experimental {
using Kokkos::HIP;
using Kokkos::HIPHostPinnedSpace;
using Kokkos::HIPManagedSpace;
using Kokkos::HIPSpace;
}  // namespace Experimental

}  // namespace Kokkos
