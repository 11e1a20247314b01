// The handle that a task receives: a team's handle, which also gives the scheduler.
#pragma once

#include <kokkos/parallel/nested.hpp>

#include <concepts>
#include <type_traits>

namespace Kokkos {
namespace detail::tasking {

// The TeamThread of a worker, or in a single task that of a team of one. A worker's threads have
// one lane each, so that a thread on its own has no one to share with or to wait for.
template <class WorkerThread>
class TaskThread {
 public:
  static constexpr bool shares_are_contiguous = WorkerThread::shares_are_contiguous;

  KOKKOS_FUNCTION TaskThread(WorkerThread thread, bool alone) : thread_(thread), alone_(alone) {}

  template <Level Shared>
  KOKKOS_FUNCTION int rank() const {
    return alone_ ? 0 : thread_.template rank<Shared>();
  }
  template <Level Shared>
  KOKKOS_FUNCTION int width() const {
    return alone_ ? 1 : thread_.template width<Shared>();
  }

  template <Level Shared, class Index>
  KOKKOS_FUNCTION Stride<Index> share(Index begin, Index end) const {
    return alone_ ? Stride<Index>{begin, end, 1} : thread_.template share<Shared>(begin, end);
  }

  template <Level Shared>
  KOKKOS_FUNCTION void barrier() const {
    if (!alone_) thread_.template barrier<Shared>();
  }

  template <Level Shared, class T, class Ops>
  KOKKOS_FUNCTION void join(T& value, const Ops& ops) const {
    if (!alone_) thread_.template join<Shared>(value, ops);
  }

  template <Level Shared, class T, class Ops>
  KOKKOS_FUNCTION T scan(T value, T& total, const Ops& ops) const {
    if (!alone_) return thread_.template scan<Shared>(value, total, ops);
    total = value;
    return ops.identity();
  }

  template <Level Shared, class T>
  KOKKOS_FUNCTION void broadcast(T& value, int source) const {
    if (!alone_) thread_.template broadcast<Shared>(value, source);
  }

 private:
  WorkerThread thread_;
  bool alone_;
};

// A scheduler's member_type. Its league is the scheduler's workers. It has no scratch memory.
template <class Scheduler, class Space>
class TaskMember : public TeamMember<Space, TaskThread<typename Space::impl_team_thread>> {
 public:
  using scheduler_type = Scheduler;

  KOKKOS_FUNCTION TaskMember(const TeamMember<Space>& worker, bool alone, Scheduler& scheduler)
      : TaskMember::TeamMember({worker.thread(), alone}, worker.league_rank(), worker.league_size(),
                               {}, {}),
        scheduler_(&scheduler) {}

  KOKKOS_FUNCTION Scheduler& scheduler() const noexcept { return *scheduler_; }

 private:
  Scheduler* scheduler_;
};

}  // namespace detail::tasking

// Tasks that were written for Kokkos 4 name the index type, as in parallel_scan<long>(range, body).
template <std::integral Index, detail::Level Shared, class Scheduler, class Space, class Functor>
KOKKOS_FUNCTION void parallel_scan(
    const detail::NestedRange<Shared, std::type_identity_t<Index>,
                              detail::tasking::TaskMember<Scheduler, Space>>& range,
    const Functor& functor) {
  Kokkos::parallel_scan(range, functor);
}

}  // namespace Kokkos
