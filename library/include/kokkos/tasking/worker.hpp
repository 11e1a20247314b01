// The kernel that Kokkos::wait launches. Each of its teams is a worker, whose first thread finds
// the tasks and runs the single ones, while the others wait for a team task.
//
// A worker waits only for one that is running a task or holds a lock, and never for one to start.
// So all tasks get done however few of the teams run at once.
#pragma once

#include <kokkos/parallel/parallel_for.hpp>
#include <kokkos/parallel/team_limits.hpp>
#include <kokkos/tasking/body.hpp>
#include <kokkos/tasking/owner.hpp>

#include <type_traits>

namespace Kokkos::detail::tasking {

// A worker's search for its next task.
class Search {
 public:
  KOKKOS_FUNCTION Search(Queue& queue, int worker) : queue_(queue), worker_(worker) {}

  // Null once no worker is busy, since only a busy one can add tasks. Whoever adds one looks at all
  // desks afterwards, so none is left behind. The count only keeps idle workers from leaving early.
  KOKKOS_FUNCTION Task* next() {
    for (Backoff backoff;; backoff.wait()) {
      if (Task* const task = take_any()) {
        task->begin_run();
        return task;
      }
      set_busy(false);
      if (Kokkos::atomic_load(&queue_.busy_workers) == 0) return nullptr;
    }
  }

 private:
  KOKKOS_FUNCTION Task* take_any() {
    int desk = worker_;
    do {
      ReadyTasks& ready = queue_.desks[desk].ready;
      for (Backoff backoff; !ready.looks_empty(); backoff.wait()) {
        set_busy(true);
        if (Task* const task = ready.try_take(desk == worker_ ? End::newest : End::oldest))
          return task;
      }
      if (++desk == queue_.workers) desk = 0;
    } while (desk != worker_);
    return nullptr;
  }

  // With the fence, a worker that finds a task gone also finds its taker counted.
  KOKKOS_FUNCTION void set_busy(bool busy) {
    if (busy != busy_) Kokkos::atomic_add(&queue_.busy_workers, busy ? 1 : -1);
    if (!busy || !busy_) Kokkos::memory_fence();
    busy_ = busy;
  }

  Queue& queue_;
  int worker_;
  bool busy_ = false;
};

// An address that differs from one GPU module to the next. Linking them into one makes it the same.
template <class Space>
KOKKOS_FUNCTION const void* this_module() {
  KOKKOS_IF_ON_DEVICE((static char anchor; return &anchor;))
  KOKKOSCTL_ON_HOST((return nullptr;))
}

// On a GPU, `Spawned` is a functor that the host has spawned. See DeviceCode.
template <class Scheduler, class Spawned = void>
struct Worker {
  using Space = typename Scheduler::execution_space;
  using Member = typename Scheduler::member_type;
  using Policy = TeamPolicy<Space>;

  // A GPU's worker is one warp. Elsewhere AUTO gives a host one thread, and Checked a few.
  static void launch(Queue* queue, DeviceCode* question) {
    const int workers = queue ? queue->workers : 1;
    const TeamExtent threads =
        Space::backend.device_code ? TeamExtent(Policy::vector_length_max()) : TeamExtent(AUTO_t());
    Kokkos::parallel_for("Kokkos::TaskScheduler", Policy(workers, threads),
                         Worker{queue, question});
  }

  KOKKOS_FUNCTION void operator()(const TeamMember<Space>& team) const {
    if (queue) return work(team);
    if constexpr (!std::is_void_v<Spawned>) {
      if (team.team_rank() != 0) return;
      question->code = &Body<Spawned, Member>::run;
      question->module = this_module<Space>();
    }
  }

  KOKKOS_FUNCTION void work(const TeamMember<Space>& team) const {
    const int worker = team.league_rank();
    const bool leads = team.team_rank() == 0;
    Scheduler scheduler(*queue, worker);
    Search search(*queue, worker);
    for (;;) {
      Task* task = nullptr;
      while (leads && (task = search.next()) && task->kind == Kind::single) {
        Member alone(team, true, scheduler);
        task->code(*task, &alone);
        queue->after_run(*task, worker);
      }
      team.team_broadcast(task, 0);
      if (!task) return;
      Member together(team, false, scheduler);
      task->code(*task, &together);  // which ends with a barrier
      if (leads) queue->after_run(*task, worker);
    }
  }

  Queue* queue;
  DeviceCode* question;
};

}  // namespace Kokkos::detail::tasking
