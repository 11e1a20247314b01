// The limits that Linux's control groups put on this process. kokkosctl includes this too, and
// links no library. `root` goes before /proc and /sys.
#pragma once

#include <algorithm>
#include <cstdint>
#include <fstream>
#include <limits>
#include <optional>
#include <string>
#include <vector>

#include "environment.hpp"

namespace Kokkos::detail {

// The folders of this process's group and of its ancestors, since the limits of each apply. The top
// one is among them: a container may see its own group there, whatever its path says.
inline std::vector<std::string> cgroup_folders(const std::string& root,
                                               const std::string& controller) {
  std::vector<std::string> folders;
  std::ifstream groups(root + "/proc/self/cgroup");
  // Each line is "id:controllers:/path". Version 2 has one tree, and names no controllers.
  for (std::string id, controllers, path; std::getline(groups, id, ':') &&
                                          std::getline(groups, controllers, ':') &&
                                          std::getline(groups, path);) {
    const std::vector<std::string> names = split(controllers, ',');
    if (!names.empty() && std::count(names.begin(), names.end(), controller) == 0) continue;
    folders.push_back(root + "/sys/fs/cgroup/" + (names.empty() ? "" : controller));
    for (const std::string& step : split(path, '/'))
      if (!step.empty()) folders.push_back(folders.back() + "/" + step);
  }
  return folders;
}

// The tightest CPU quota, in whole processors and at least 1. It is rounded down, because threads
// that exceed it are stopped for the rest of each period while the others wait at a barrier.
inline std::optional<int> cgroup_quota(const std::string& root = "") {
  std::optional<int> tightest;
  for (const std::string& folder : cgroup_folders(root, "cpu")) {
    std::int64_t time = 0;
    std::int64_t period = 0;
    if (std::ifstream version_2{folder + "/cpu.max"}) {
      version_2 >> time >> period;
    } else {
      std::ifstream(folder + "/cpu.cfs_quota_us") >> time;
      std::ifstream(folder + "/cpu.cfs_period_us") >> period;
    }
    if (time <= 0 || period <= 0) continue;  // no limit: "max" in version 2, and -1 in version 1
    const int limit = tightest.value_or(std::numeric_limits<int>::max());
    tightest = static_cast<int>(std::clamp<std::int64_t>(time / period, 1, limit));
  }
  return tightest;
}

}  // namespace Kokkos::detail
