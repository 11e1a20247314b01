// What the tests of tasking share.
#pragma once

#include <Kokkos_TaskScheduler.hpp>

#include "support/in_kernel.hpp"

// CUDA is the only GPU back end that has tasks.
#if defined(KOKKOSCTL_GPU) && !defined(KOKKOS_ENABLE_CUDA)
#undef KOKKOSCTL_ON_DEVICE
#define KOKKOSCTL_ON_DEVICE(...)
#endif

namespace support {

#ifdef KOKKOS_ENABLE_CUDA
using TaskSpace = Kokkos::Cuda;
#else
using TaskSpace = Kokkos::DefaultHostExecutionSpace;
#endif

// The default has room for a branch of a recursion on each of a GPU's workers.
template <class Space>
Kokkos::TaskScheduler<Space> scheduler_on(std::size_t capacity = std::size_t{32} << 20) {
  return {typename Kokkos::TaskScheduler<Space>::memory_space(), capacity};
}

// Every block has the same size, so that a test can count them.
template <class Space>
Kokkos::TaskScheduler<Space> scheduler_of_blocks(std::size_t blocks) {
  constexpr std::size_t block = 256;
  return {typename Kokkos::TaskScheduler<Space>::memory_space(), blocks * block, block, block,
          block};
}

template <class Scheduler>
std::size_t blocks_in_use(const Scheduler& scheduler) {
  typename Scheduler::memory_pool::usage_statistics statistics;
  scheduler.memory()->get_usage_statistics(statistics);
  return statistics.consumed_blocks;
}

// Runs one task with all that it spawns, and returns its future.
template <class Scheduler, class Functor>
auto run_single(const Scheduler& scheduler, const Functor& functor) {
  auto future = Kokkos::host_spawn(Kokkos::TaskSingle(scheduler), functor);
  Kokkos::wait(scheduler);
  return future;
}

}  // namespace support
