// What the spaces of every GPU back end share.
#pragma once

#include <kokkos/runtime/allocation.hpp>
#include <kokkos/runtime/instance.hpp>

namespace Kokkos::detail {

namespace gpu {
struct Engine;
class TeamThread;
struct Sorts;
}  // namespace gpu

// Returns the default instance.
Instance* start_gpu(const BackendSettings& settings);

// An instance on a stream that the program made. With `adopt`, the instance destroys it.
Tracker make_gpu_instance(vendor::Stream stream, bool adopt);
vendor::Stream stream_of(InstanceRef where);
const vendor::DeviceProperties& properties_of(InstanceRef where);

template <class Space, class MemorySpace>
// NOLINTNEXTLINE(bugprone-crtp-constructor-accessibility): the spaces inherit the constructors
class GpuExecutionSpace : public ExecutionSpaceBase<Space, MemorySpace, LayoutLeft, unsigned> {
 public:
  using GpuExecutionSpace::ExecutionSpaceBase::ExecutionSpaceBase;
  using impl_engine = gpu::Engine;
  using impl_team_thread = gpu::TeamThread;
  using impl_sorts = gpu::Sorts;

  static constexpr Backend backend{.number = number_of<Space>,
                                   .memory = Memory::device,
                                   .asynchronous = true,
                                   .device_code = true};
  static Instance* impl_start(const BackendSettings& settings) { return start_gpu(settings); }
};

}  // namespace Kokkos::detail
