// The GPU's execution space and memory spaces, under the vendor's names.
#pragma once

#include <kokkos/runtime/allocation.hpp>
#include <kokkos/runtime/instance.hpp>

#ifdef KOKKOSCTL_GPU

namespace Kokkos {
namespace detail {

// An instance on a stream that the program made. With `adopt`, the instance destroys it.
Tracker make_gpu_instance(vendor::Stream stream, bool adopt);
vendor::Stream stream_of(InstanceRef where);
const vendor::DeviceProperties& properties_of(InstanceRef where);

template <class Space, class MemorySpace>
using GpuExecutionSpace =
    ExecutionSpaceBase<Space, MemorySpace, LayoutLeft, unsigned, Backend::gpu>;

template <class Space, Memory Kind>
using GpuMemorySpace = MemorySpaceBase<
    Space,
    std::conditional_t<Kind == Memory::pinned, DefaultHostExecutionSpace, DefaultExecutionSpace>,
    unsigned, Kind>;

}  // namespace detail

#if defined(KOKKOS_ENABLE_CUDA)

class CudaSpace : public detail::GpuMemorySpace<CudaSpace, detail::Memory::device> {
 public:
  static constexpr const char* name() { return "Cuda"; }
};

class CudaUVMSpace : public detail::GpuMemorySpace<CudaUVMSpace, detail::Memory::managed> {
 public:
  static constexpr const char* name() { return "CudaUVM"; }
};

class CudaHostPinnedSpace
    : public detail::GpuMemorySpace<CudaHostPinnedSpace, detail::Memory::pinned> {
 public:
  static constexpr const char* name() { return "CudaHostPinned"; }
};

#ifdef KOKKOS_ENABLE_CUDA_UVM
class Cuda : public detail::GpuExecutionSpace<Cuda, CudaUVMSpace> {
#else
class Cuda : public detail::GpuExecutionSpace<Cuda, CudaSpace> {
#endif
 public:
  using ExecutionSpaceBase::ExecutionSpaceBase;
  Cuda() = default;
  explicit Cuda(detail::vendor::Stream stream, bool manage_stream = false)
      : ExecutionSpaceBase(detail::make_gpu_instance(stream, manage_stream)) {}

  static constexpr const char* name() { return "Cuda"; }

  auto cuda_stream() const { return detail::stream_of(instance_ref()); }
  int cuda_device() const { return detail::device_of(instance_ref()); }
  const auto& cuda_device_prop() const { return detail::properties_of(instance_ref()); }
};

#elif defined(KOKKOS_ENABLE_HIP)

class HIPSpace : public detail::GpuMemorySpace<HIPSpace, detail::Memory::device> {
 public:
  static constexpr const char* name() { return "HIP"; }
};

class HIPManagedSpace : public detail::GpuMemorySpace<HIPManagedSpace, detail::Memory::managed> {
 public:
  static constexpr const char* name() { return "HIPManaged"; }
};

class HIPHostPinnedSpace
    : public detail::GpuMemorySpace<HIPHostPinnedSpace, detail::Memory::pinned> {
 public:
  static constexpr const char* name() { return "HIPHostPinned"; }
};

class HIP : public detail::GpuExecutionSpace<HIP, HIPSpace> {
 public:
  using ExecutionSpaceBase::ExecutionSpaceBase;
  HIP() = default;
  explicit HIP(detail::vendor::Stream stream, bool manage_stream = false)
      : ExecutionSpaceBase(detail::make_gpu_instance(stream, manage_stream)) {}

  static constexpr const char* name() { return "HIP"; }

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

#endif

}  // namespace Kokkos

#endif
