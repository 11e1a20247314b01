// Declares the spaces and layouts of this build.
#pragma once

#include <kokkos/backend_list.hpp>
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

class AnonymousSpace;

inline constexpr bool has_shared_space = true;
inline constexpr bool has_shared_host_pinned_space = true;

}  // namespace Kokkos
