// The CUDA back end.
#pragma once

#include <kokkos/runtime/spaces_gpu.hpp>

namespace Kokkos {

// The GPU's own memory, which the host reaches only by deep_copy.
class CudaSpace : public detail::DeviceMemorySpace<CudaSpace, detail::Memory::device> {
 public:
  static constexpr const char* name() { return "Cuda"; }
};

// Memory that migrates to whichever side touches it.
class CudaUVMSpace : public detail::DeviceMemorySpace<CudaUVMSpace, detail::Memory::managed> {
 public:
  static constexpr const char* name() { return "CudaUVM"; }
};

// Host memory that kernels reach over the link, and that copies need not wait for.
class CudaHostPinnedSpace
    : public detail::DeviceMemorySpace<CudaHostPinnedSpace, detail::Memory::pinned> {
 public:
  static constexpr const char* name() { return "CudaHostPinned"; }
};

// Queues each kernel on a stream of the GPU, and returns at once.
#ifdef KOKKOS_ENABLE_CUDA_UVM
class Cuda : public detail::GpuExecutionSpace<Cuda, CudaUVMSpace> {
#else
class Cuda : public detail::GpuExecutionSpace<Cuda, CudaSpace> {
#endif
 public:
  using GpuExecutionSpace::GpuExecutionSpace;
  Cuda() = default;

  // An instance that queues its work on the program's stream, on that stream's GPU.
  explicit Cuda(detail::vendor::Stream stream, bool manage_stream = false)
      : GpuExecutionSpace(detail::make_gpu_instance(stream, manage_stream)) {}

  static constexpr const char* name() { return "Cuda"; }
  static constexpr auto impl_tool_type = Tools::Experimental::DeviceType::Cuda;
  static constexpr bool impl_has_function_pointers = true;  // in kernels; tasks need them

  auto cuda_stream() const { return detail::stream_of(instance_ref()); }
  int cuda_device() const { return detail::device_of(instance_ref()); }
  const auto& cuda_device_prop() const { return detail::properties_of(instance_ref()); }
};

}  // namespace Kokkos
