// The Spawn back end, which is the example of a new one in CONTRIBUTING.md.
#pragma once

#include <kokkos/runtime/spaces_host.hpp>

namespace Kokkos {

// Starts new threads for each kernel.
class Spawn : public detail::HostExecutionSpace<Spawn> {
 public:
  using HostExecutionSpace::HostExecutionSpace;

  static constexpr const char* name() { return "Spawn"; }
  static constexpr detail::Backend backend{.number = detail::number_of<Spawn>, .threaded = true};
  static detail::Instance* impl_start(const detail::BackendSettings& settings);
  static int impl_worker_number();
};

}  // namespace Kokkos
