// The SYCL back end. See docs/sycl.md.
#pragma once

#include <kokkos/runtime/spaces_gpu.hpp>

namespace Kokkos {
namespace detail::gpu {
struct OwnSorts;
}

// The GPU's own memory, which the host reaches only by deep_copy.
class SYCLDeviceUSMSpace
    : public detail::DeviceMemorySpace<SYCLDeviceUSMSpace, detail::Memory::device> {
 public:
  static constexpr const char* name() { return "SYCLDeviceUSM"; }
};

// Memory that migrates to whichever side touches it.
class SYCLSharedUSMSpace
    : public detail::DeviceMemorySpace<SYCLSharedUSMSpace, detail::Memory::managed> {
 public:
  static constexpr const char* name() { return "SYCLSharedUSM"; }
};

// Host memory that kernels reach over the link, and that copies need not wait for.
class SYCLHostUSMSpace
    : public detail::DeviceMemorySpace<SYCLHostUSMSpace, detail::Memory::pinned> {
 public:
  static constexpr const char* name() { return "SYCLHostUSM"; }
};

// Submits each kernel to an in-order queue, and returns at once.
class SYCL : public detail::GpuExecutionSpace<SYCL, SYCLDeviceUSMSpace> {
 public:
  using GpuExecutionSpace::GpuExecutionSpace;
  using impl_sorts = detail::gpu::OwnSorts;
  SYCL() = default;

  static constexpr const char* name() { return "SYCL"; }
  static constexpr auto impl_tool_type = Tools::Experimental::DeviceType::SYCL;

#ifdef KOKKOSCTL_GPU_COMPILER
  // An instance that submits its work to the program's queue, on that queue's device. The queue
  // must be in-order, and have its platform's default context.
  explicit SYCL(const sycl::queue& queue)
      : GpuExecutionSpace(detail::make_gpu_instance(detail::vendor::stream_on(queue), true)) {}

  sycl::queue& sycl_queue() const {
    return detail::vendor::queue_of(detail::stream_of(instance_ref()));
  }
#endif
};

namespace Experimental {
using Kokkos::SYCL;
using Kokkos::SYCLDeviceUSMSpace;
using Kokkos::SYCLHostUSMSpace;
using Kokkos::SYCLSharedUSMSpace;
}  // namespace Experimental

}  // namespace Kokkos
