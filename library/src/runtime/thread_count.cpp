// OpenMP's own default is the size of the affinity mask. That oversubscribes a container with a
// quota, and a node whose MPI ranks are not bound, and barriers then cost a time slice each.
#include "runtime/thread_count.hpp"

#include <algorithm>
#include <cstdint>
#include <fstream>
#include <thread>

#ifdef __linux__
#include <sched.h>

#include <cstring>
#endif

#include "runtime/backends.hpp"
#include "runtime/local_ranks.hpp"

namespace Kokkos::detail {
namespace {

int processors_online() {
  return std::max(1, static_cast<int>(std::thread::hardware_concurrency()));
}

#ifdef __linux__
struct Mask {
  cpu_set_t sets[8192 / CPU_SETSIZE];  // Linux supports up to 8192 processors

  bool read() { return sched_getaffinity(0, sizeof sets, sets) == 0; }
  bool apply() const { return sched_setaffinity(0, sizeof sets, sets) == 0; }
};

int processors_in_mask() {
  Mask mask{};
  return mask.read() ? CPU_COUNT_S(sizeof mask.sets, mask.sets) : processors_online();
}

// A request for every processor is cut down to the cpuset that the job or container was given.
int processors_in_job() {
  Mask own{};
  Mask all{};
  std::memset(all.sets, 0xff, sizeof all.sets);
  if (!own.read() || !all.apply()) return processors_online();
  const int count = processors_in_mask();
  own.apply();
  return count;
}
#else
int processors_in_mask() { return processors_online(); }
int processors_in_job() { return processors_online(); }
#endif

// No limit is "max" in version 2 of cgroups, and -1 in version 1.
std::optional<int> quota_of(const std::string& group) {
  std::int64_t time = 0;
  std::int64_t period = 0;
  if (std::ifstream version_2{group + "/cpu.max"}) {
    version_2 >> time >> period;
  } else {
    std::ifstream(group + "/cpu.cfs_quota_us") >> time;
    std::ifstream(group + "/cpu.cfs_period_us") >> period;
  }
  if (time <= 0 || period <= 0) return std::nullopt;
  return static_cast<int>(std::max<std::int64_t>(1, time / period));
}

}  // namespace

int threads_that_fit(const Processors& processors) {
  // Launchers spread ranks evenly, so a mask holds its share of them, rounded up.
  const int in_job = std::max(processors.in_job, processors.in_mask);
  const std::int64_t claimed = std::int64_t{processors.ranks} * processors.in_mask;
  const auto ranks_in_mask = static_cast<int>((claimed + in_job - 1) / in_job);
  int threads = processors.in_mask / ranks_in_mask;
  if (processors.quota) threads = std::min(threads, *processors.quota / processors.ranks);
  return std::max(1, threads);
}

std::optional<int> cgroup_quota(const std::string& root) {
  std::optional<int> tightest;
  std::ifstream groups(root + "/proc/self/cgroup");
  // Each line is "id:controllers:/path". Version 2 names no controllers.
  for (std::string id, controllers, path; std::getline(groups, id, ':') &&
                                          std::getline(groups, controllers, ':') &&
                                          std::getline(groups, path);) {
    const std::vector<std::string> names = split(controllers, ',');
    if (!names.empty() && std::count(names.begin(), names.end(), "cpu") == 0) continue;
    // Every ancestor's limit holds. A container may see its own group at the top, whatever the
    // path.
    std::string group = root + (names.empty() ? "/sys/fs/cgroup" : "/sys/fs/cgroup/cpu");
    for (const std::string& step : split(path, '/')) {
      group += "/" + step;
      const auto quota = quota_of(group);
      if (quota && (!tightest || quota < tightest)) tightest = quota;
    }
  }
  return tightest;
}

int default_thread_count(const Environment& environment) {
  // The runtime's answer comes first, because the program may have called omp_set_num_threads.
  const std::optional<int> openmp = openmp_default_threads();
  const std::string levels = environment("OMP_NUM_THREADS");
  int asked = 0;
  std::istringstream(levels) >> asked;
  if (asked > 0) return openmp.value_or(asked);

  const int ranks = local_rank_count(environment);
  const int in_mask = openmp_processors().value_or(processors_in_mask());
  const int in_job = ranks > 1 ? processors_in_job() : in_mask;
  const int fit = threads_that_fit({in_mask, in_job, cgroup_quota(), ranks});
  return std::min(fit, openmp.value_or(fit));
}

}  // namespace Kokkos::detail
