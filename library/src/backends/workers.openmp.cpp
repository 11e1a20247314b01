// The OpenMP back end: a job is one parallel region.
#include <kokkos/backends/openmp.hpp>

#include "runtime/backends.hpp"
#include "runtime/host_instance.hpp"

#include <omp.h>

#include <algorithm>

namespace Kokkos::detail {
namespace {

class OpenMPInstance final : public HostInstance {
 public:
  // No region has more threads than OMP_THREAD_LIMIT, so no team may count on more.
  explicit OpenMPInstance(int workers)
      : HostInstance(OpenMP::backend, std::min(workers, omp_get_thread_limit())) {}

 private:
  HostInstance* new_instance(int workers) const override { return new OpenMPInstance(workers); }

  // Inside the program's own parallel region a new one has a single thread, unless nesting is on.
  int available_workers() const override {
    return omp_get_active_level() < omp_get_max_active_levels() ? concurrency() : 1;
  }

  // OpenMP hands its threads a scalar itself, but only the address of a structure.
  void run(const Job& job) override {
    const auto function = job.function;
    const void* const context = job.context;
    const void* const needed_next = job.needed_next;
    const observer::InKernel* const launcher = job.launcher;
    const bool of_main_thread = job.of_main_thread;
#pragma omp parallel num_threads(concurrency()) \
    firstprivate(function, context, needed_next, launcher, of_main_thread)
    Job{function, context, needed_next, launcher, of_main_thread}.work(omp_get_thread_num(),
                                                                       omp_get_num_threads());
  }
};

}  // namespace

std::optional<int> openmp_default_threads() { return omp_get_max_threads(); }
std::optional<int> openmp_processors() { return omp_get_num_procs(); }

}  // namespace Kokkos::detail

namespace Kokkos {

// Programs size per-thread arrays by omp_get_max_threads(), so it has to agree with ours.
detail::Instance* OpenMP::impl_start(const detail::BackendSettings& settings) {
  omp_set_num_threads(settings.threads);
  return new detail::OpenMPInstance(settings.threads);
}

int OpenMP::impl_worker_number() { return omp_get_thread_num(); }

}  // namespace Kokkos
