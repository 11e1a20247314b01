// Picks among the visible GPUs: the one asked for, or one at random, or one per local MPI rank.
#include "runtime/device_choice.hpp"

#include <kokkos/base/error.hpp>

#include <numeric>
#include <random>

#include "runtime/local_ranks.hpp"

namespace Kokkos::detail {

std::vector<int> visible_devices(int gpu_count, const Environment& environment) {
  const std::string list = environment("KOKKOS_VISIBLE_DEVICES");
  std::vector<int> devices;
  for (const std::string& entry : split(list, ',')) {
    const int device = to_int(entry).value_or(-1);
    if (device < 0 || device >= gpu_count)
      throw_error(
          "KOKKOS_VISIBLE_DEVICES=%s is not valid: there is no GPU '%s'. List numbers from 0 to "
          "%d, separated by commas, or unset it.",
          list.c_str(), entry.c_str(), gpu_count - 1);
    devices.push_back(device);
  }
  if (list.empty()) {
    devices.resize(gpu_count);
    std::iota(devices.begin(), devices.end(), 0);
  }
  return devices;
}

int choose_device(int gpu_count, const InitializationSettings& settings,
                  const Environment& environment) {
  const std::vector<int> devices = visible_devices(gpu_count, environment);
  const int count = static_cast<int>(devices.size());
  if (settings.has_device_id()) {
    const int id = settings.get_device_id();
    if (id >= count)
      throw_error(
          "device id %d does not exist: this process sees %d GPU%s. Give --kokkos-device-id or "
          "KOKKOS_DEVICE_ID a number below %d, or leave it out.",
          id, count, count == 1 ? "" : "s", count);
    return devices[id];
  }
  if (settings.has_map_device_id_by() && settings.get_map_device_id_by() == "random")
    return devices[std::random_device()() % devices.size()];
  return devices[local_rank(environment) % count];
}

}  // namespace Kokkos::detail
