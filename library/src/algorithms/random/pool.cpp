// Numbers host threads for the pools, and checks a pool's size.
#include <kokkos/algorithms/random/pool.hpp>
#include <kokkos/runtime/host_thread.hpp>

#include <atomic>

#ifdef KOKKOS_ENABLE_OPENMP
#include <omp.h>
#endif

namespace Kokkos::detail {

// All numbers are the same in every run, except that without OpenMP the program's own threads are
// numbered as they first ask.
ThreadNumber host_thread_number() {
  // On Checked, one host thread stands for many.
  if (const int rank = this_host_thread().main_team_rank; rank >= 0)
    return {static_cast<unsigned>(rank), !observer::on_device()};
#ifdef KOKKOS_ENABLE_OPENMP
  return {static_cast<unsigned>(omp_get_thread_num()), false};
#else
  static std::atomic<unsigned> threads{0};
  thread_local const unsigned mine = threads++;
  return {mine, false};
#endif
}

unsigned checked_state_count(std::uint64_t count) {
  if (count > UINT32_MAX)
    abort_with("A random-number pool cannot have %lld states.", static_cast<long long>(count));
  return count == 0 ? 1 : static_cast<unsigned>(count);
}

}  // namespace Kokkos::detail
