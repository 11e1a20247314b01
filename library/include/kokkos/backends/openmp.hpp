// The OpenMP back end.
#pragma once

#include <kokkos/runtime/spaces_host.hpp>

namespace Kokkos {

// Runs each kernel as one OpenMP parallel region, and returns when it has finished.
class OpenMP : public detail::HostExecutionSpace<OpenMP> {
 public:
  using HostExecutionSpace::HostExecutionSpace;
  OpenMP() = default;

  // A new instance with this many threads.
  explicit OpenMP(int threads) : HostExecutionSpace(detail::make_host_instance(backend, threads)) {}

  static constexpr const char* name() { return "OpenMP"; }
  static constexpr detail::Backend backend{.number = detail::number_of<OpenMP>, .threaded = true};
  static constexpr auto impl_tool_type = Tools::Experimental::DeviceType::OpenMP;
  static detail::Instance* impl_start(const detail::BackendSettings& settings);
  static int impl_worker_number();
};

}  // namespace Kokkos
