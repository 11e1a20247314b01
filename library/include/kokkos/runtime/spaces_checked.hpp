// Checked: the host, presented as a device with memory of its own. See docs/checked.md.
#pragma once

#include <kokkos/runtime/allocation.hpp>
#include <kokkos/runtime/instance.hpp>

#ifdef KOKKOS_ENABLE_CHECKED

namespace Kokkos {
namespace detail::checked {

// Whether the calling thread is now playing the device.
extern constinit thread_local bool on_device;

template <class Space, Memory Kind>
using MemorySpace = MemorySpaceBase<
    Space,
    std::conditional_t<Kind == Memory::pinned, DefaultHostExecutionSpace, Experimental::Checked>,
    unsigned, Kind>;

}  // namespace detail::checked

namespace Experimental {

class CheckedSpace : public detail::checked::MemorySpace<CheckedSpace, detail::Memory::checked> {
 public:
  static constexpr const char* name() { return "Checked"; }
};

class CheckedSharedSpace
    : public detail::checked::MemorySpace<CheckedSharedSpace, detail::Memory::managed> {
 public:
  static constexpr const char* name() { return "CheckedShared"; }
};

class CheckedHostPinnedSpace
    : public detail::checked::MemorySpace<CheckedHostPinnedSpace, detail::Memory::pinned> {
 public:
  static constexpr const char* name() { return "CheckedHostPinned"; }
};

class Checked : public detail::ExecutionSpaceBase<Checked, CheckedSpace, LayoutLeft, unsigned,
                                                  detail::Backend::checked> {
 public:
  using ExecutionSpaceBase::ExecutionSpaceBase;

  static constexpr const char* name() { return "Checked"; }
};

}  // namespace Experimental
}  // namespace Kokkos

#endif
