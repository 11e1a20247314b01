// The Threads back end.
#pragma once

#include <kokkos/runtime/spaces_host.hpp>

namespace Kokkos {

// Runs each kernel on a pool of std::threads, and returns when it has finished.
class Threads : public detail::HostExecutionSpace<Threads> {
 public:
  using HostExecutionSpace::HostExecutionSpace;

  static constexpr const char* name() { return "Threads"; }
  static constexpr detail::Backend backend{.number = detail::number_of<Threads>, .threaded = true};
  static constexpr auto impl_tool_type = Tools::Experimental::DeviceType::Threads;
  static detail::Instance* impl_start(const detail::BackendSettings& settings);
  static int impl_worker_number();
};

}  // namespace Kokkos
