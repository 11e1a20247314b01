// OpenMP's own default is the size of the affinity mask. That oversubscribes a container with a
// quota, and a node whose MPI ranks are not bound, and barriers then cost a time slice each.
#include "runtime/thread_count.hpp"

#include <algorithm>
#include <cstdint>
#include <thread>

#ifdef __linux__
#include <cstring>
#endif

#include "runtime/affinity_mask.hpp"
#include "runtime/backends.hpp"
#include "runtime/cgroups.hpp"
#include "runtime/local_ranks.hpp"

namespace Kokkos::detail {
namespace {

int processors_online() {
  return std::max(1, static_cast<int>(std::thread::hardware_concurrency()));
}

#ifdef __linux__
int processors_in_mask() {
  AffinityMask mask{};
  return mask.read() ? mask.count() : processors_online();
}

// A request for every processor is cut down to the cpuset that the job or container was given.
int processors_in_job() {
  AffinityMask own{};
  AffinityMask all{};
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

}  // namespace

int threads_that_fit(const Processors& processors) {
  // Launchers spread ranks evenly over the job's processors. That gives the number of ranks,
  // rounded up, that share this process's affinity mask.
  const int in_job = std::max(processors.in_job, processors.in_mask);
  const std::int64_t claimed = std::int64_t{processors.ranks} * processors.in_mask;
  const auto ranks_in_mask = static_cast<int>((claimed + in_job - 1) / in_job);
  int threads = processors.in_mask / ranks_in_mask;
  if (processors.quota) threads = std::min(threads, *processors.quota / processors.ranks);
  return std::max(1, threads);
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
