// The Serial back end.
#pragma once

#include <kokkos/runtime/spaces_host.hpp>

namespace Kokkos {

// Asks Serial's constructor for an instance that is independent of the default one.
struct NewInstance {
  explicit NewInstance() = default;
};

// Runs each kernel as a plain loop on the thread that launches it.
class Serial : public detail::HostExecutionSpace<Serial> {
 public:
  using HostExecutionSpace::HostExecutionSpace;
  Serial() = default;
  explicit Serial(NewInstance) : HostExecutionSpace(detail::make_host_instance(backend, 1)) {}

  static constexpr const char* name() { return "Serial"; }
  static constexpr detail::Backend backend{.number = detail::number_of<Serial>};
  static constexpr auto impl_tool_type = Tools::Experimental::DeviceType::Serial;
  static detail::Instance* impl_start(const detail::BackendSettings& settings);
};

}  // namespace Kokkos
