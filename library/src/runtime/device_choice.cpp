// Picks among the visible GPUs: the one asked for, one at random, or one per local MPI rank, which
// under CTest is one of those that the test was given.
#include "runtime/device_choice.hpp"

#include <kokkos/base/error.hpp>

#include <algorithm>
#include <cctype>
#include <numeric>
#include <random>

#include "runtime/local_ranks.hpp"

namespace Kokkos::detail {
namespace {

// The device id in each of the test's resource groups that has one. Empty outside such a test.
// CTest writes a group's GPUs as "id:2,slots:1;id:3,slots:1".
std::vector<int> ids_from_ctest(int visible_count, const Environment& environment) {
  std::string type = environment("CTEST_KOKKOS_DEVICE_TYPE");
  const int groups = to_int(environment("CTEST_RESOURCE_GROUP_COUNT")).value_or(0);
  if (type.empty() || groups <= 0) return {};
  std::transform(type.begin(), type.end(), type.begin(),
                 [](unsigned char letter) { return static_cast<char>(std::toupper(letter)); });

  std::vector<int> ids;
  for (int group = 0; group < groups; ++group) {
    const std::string variable = "CTEST_RESOURCE_GROUP_" + std::to_string(group) + "_" + type;
    const std::string gpus = environment(variable);
    if (gpus.empty()) continue;
    const std::string first = gpus.substr(0, gpus.find(','));
    const int id = first.starts_with("id:") ? to_int(first.substr(3)).value_or(-1) : -1;
    if (id < 0 || id >= visible_count)
      throw_error(
          "%s=%s names no GPU of this process. In CTest's resource file, give the GPUs ids from 0 "
          "to %d.",
          variable.c_str(), gpus.c_str(), visible_count - 1);
    ids.push_back(id);
  }
  if (ids.empty())
    throw_error(
        "CTest gave this test no resource of the type that CTEST_KOKKOS_DEVICE_TYPE=%s names. Add "
        "one to the test's RESOURCE_GROUPS, or unset the variable.",
        environment("CTEST_KOKKOS_DEVICE_TYPE").c_str());
  return ids;
}

}  // namespace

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
  const int rank = local_rank(environment);
  const std::vector<int> granted = ids_from_ctest(count, environment);
  return devices[granted.empty() ? rank % count : granted[rank % granted.size()]];
}

}  // namespace Kokkos::detail
