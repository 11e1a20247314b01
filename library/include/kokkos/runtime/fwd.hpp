// Declares the spaces and layouts of this build, and picks the default spaces.
#pragma once

#include <kokkos/base/macros.hpp>

#include <cstddef>

#define KOKKOS_INVALID_INDEX (~std::size_t(0))
#define KOKKOS_HAS_SHARED_SPACE
#define KOKKOS_HAS_SHARED_HOST_PINNED_SPACE

namespace Kokkos {

struct LayoutLeft;
struct LayoutRight;
struct LayoutStride;

template <class DataType, class... Properties>
class View;

template <class ExecutionSpace>
class ScratchMemorySpace;

// Says both where work on some data runs and where the data lies.
template <class ExecutionSpace, class MemorySpace>
struct Device {
  using execution_space = ExecutionSpace;
  using memory_space = MemorySpace;
  using device_type = Device;
};

class HostSpace;
class AnonymousSpace;
class Serial;

#if defined(KOKKOS_ENABLE_OPENMP)
class OpenMP;
using DefaultHostExecutionSpace = OpenMP;
#elif defined(KOKKOS_ENABLE_THREADS)
class Threads;
using DefaultHostExecutionSpace = Threads;
#else
using DefaultHostExecutionSpace = Serial;
#endif

#if defined(KOKKOS_ENABLE_CUDA)
class Cuda;
class CudaSpace;
class CudaUVMSpace;
class CudaHostPinnedSpace;
using DefaultExecutionSpace = Cuda;
using SharedSpace = CudaUVMSpace;
using SharedHostPinnedSpace = CudaHostPinnedSpace;
#elif defined(KOKKOS_ENABLE_HIP)
class HIP;
class HIPSpace;
class HIPManagedSpace;
class HIPHostPinnedSpace;
using DefaultExecutionSpace = HIP;
using SharedSpace = HIPManagedSpace;
using SharedHostPinnedSpace = HIPHostPinnedSpace;
#elif defined(KOKKOS_ENABLE_CHECKED)
namespace Experimental {
class Checked;
class CheckedSpace;
class CheckedSharedSpace;
class CheckedHostPinnedSpace;
}  // namespace Experimental
using DefaultExecutionSpace = Experimental::Checked;
using SharedSpace = Experimental::CheckedSharedSpace;
using SharedHostPinnedSpace = Experimental::CheckedHostPinnedSpace;
#else
using DefaultExecutionSpace = DefaultHostExecutionSpace;
using SharedSpace = HostSpace;
using SharedHostPinnedSpace = HostSpace;
#endif

inline constexpr bool has_shared_space = true;
inline constexpr bool has_shared_host_pinned_space = true;

}  // namespace Kokkos
