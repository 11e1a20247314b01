// The 32-bit number by which tools know where a kernel or a fence runs: from the top, 8 bits of
// back end, 7 of GPU and 17 of instance.
#pragma once

#include <kokkos/runtime/backend.hpp>

#include <cstdint>

namespace Kokkos::Tools::Experimental {

enum class DeviceType {
  Serial,
  OpenMP,
  Cuda,
  HIP,
  OpenMPTarget,
  HPX,
  Threads,
  SYCL,
  OpenACC,
  Unknown
};

struct ExecutionSpaceIdentifier {
  DeviceType type;
  std::uint32_t device_id;
  std::uint32_t instance_id;
};

}  // namespace Kokkos::Tools::Experimental

namespace Kokkos::detail {

inline constexpr int tool_instance_bits = 17;
inline constexpr int tool_device_bits = 7;

constexpr std::uint32_t low_bits(std::uint32_t value, int bits) {
  return value & ((1U << bits) - 1);
}

constexpr std::uint32_t tool_device_id(Tools::Experimental::DeviceType kind, std::uint32_t device,
                                       std::uint32_t instance) {
  const auto type = static_cast<std::uint32_t>(kind);
  return (type << tool_device_bits | low_bits(device, tool_device_bits)) << tool_instance_bits |
         low_bits(instance, tool_instance_bits);
}

Tools::Experimental::DeviceType tool_type_of(Backend backend);
std::uint32_t tool_device_id(InstanceRef where);

}  // namespace Kokkos::detail

namespace Kokkos::Tools::Experimental {

template <class ExecutionSpace>
struct DeviceTypeTraits {
  static constexpr DeviceType id = ExecutionSpace::impl_tool_type;
};

template <class ExecutionSpace>
constexpr std::uint32_t device_id_root() {
  return detail::tool_device_id(ExecutionSpace::impl_tool_type, 0, 0);
}

template <class ExecutionSpace>
std::uint32_t device_id(const ExecutionSpace& space) {
  return detail::tool_device_id(space.instance_ref());
}

constexpr ExecutionSpaceIdentifier identifier_from_devid(std::uint32_t id) {
  const std::uint32_t above_instance = id >> detail::tool_instance_bits;
  return {static_cast<DeviceType>(above_instance >> detail::tool_device_bits),
          detail::low_bits(above_instance, detail::tool_device_bits),
          detail::low_bits(id, detail::tool_instance_bits)};
}

}  // namespace Kokkos::Tools::Experimental
