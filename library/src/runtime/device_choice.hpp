// Which GPU a process uses. A choice that cannot be met throws std::runtime_error.
#pragma once

#include <kokkos/runtime/settings.hpp>

#include <vector>

#include "runtime/environment.hpp"

namespace Kokkos::detail {

// Those of the driver's `gpu_count` GPUs that KOKKOS_VISIBLE_DEVICES lists, in its order.
std::vector<int> visible_devices(int gpu_count, const Environment& environment);

// The driver's number for the chosen GPU. `gpu_count` is at least 1, and `settings` are checked.
int choose_device(int gpu_count, const InitializationSettings& settings,
                  const Environment& environment);

}  // namespace Kokkos::detail
