// Checked: the host, presented as a device with memory of its own. See docs/checked.md.
#pragma once

#include <kokkos/runtime/spaces_host.hpp>

namespace Kokkos {
namespace detail::checked {
struct Launcher;
}
namespace detail::tracer {
struct Engine;
}

namespace Experimental {

class CheckedSpace : public detail::DeviceMemorySpace<CheckedSpace, detail::Memory::checked> {
 public:
  static constexpr const char* name() { return "Checked"; }
};

class CheckedSharedSpace
    : public detail::DeviceMemorySpace<CheckedSharedSpace, detail::Memory::managed> {
 public:
  static constexpr const char* name() { return "CheckedShared"; }
};

class CheckedHostPinnedSpace
    : public detail::DeviceMemorySpace<CheckedHostPinnedSpace, detail::Memory::pinned> {
 public:
  static constexpr const char* name() { return "CheckedHostPinned"; }
};

// Runs kernels on one host thread, in a shuffled order and under a GPU's rules, so that mistakes
// which only a GPU would punish show on any machine.
class Checked : public detail::HostExecutionSpace<Checked, CheckedSpace, LayoutLeft, unsigned> {
 public:
  using HostExecutionSpace::HostExecutionSpace;
  using impl_engine = std::conditional_t<detail::tracer::enabled, detail::tracer::Engine,
                                         detail::host::Engine<detail::checked::Launcher>>;

  static constexpr const char* name() { return "Checked"; }
  static constexpr detail::Backend backend{.number = detail::number_of<Checked>,
                                           .memory = detail::Memory::checked};
  static detail::Instance* impl_start(const detail::BackendSettings& settings);
};

// `kokkosctl check` reports nothing more about the View or the kernel with this label. A * at its
// end stands for any text.
void excuse_from_checks(detail::Label label);

}  // namespace Experimental
}  // namespace Kokkos
