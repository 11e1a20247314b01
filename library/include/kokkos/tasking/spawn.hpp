// The patterns of tasking: host_spawn, task_spawn, respawn, when_all and wait.
#pragma once

#include <kokkos/tasking/scheduler.hpp>
#include <kokkos/tasking/worker.hpp>

#include <memory>
#include <type_traits>
#include <utility>

namespace Kokkos {
namespace detail::tasking {

// The address of a functor's code, as the scheduler's workers know it.
template <class Scheduler, class Functor>
Task::Code code_for_workers([[maybe_unused]] Queue& queue) {
  constexpr Backend backend = Scheduler::execution_space::backend;
  if constexpr (backend.device_code) {
    static const DeviceCode answer =
        ask_device(&Worker<Scheduler, Functor>::launch, backend, Scheduler::memory_space::memory);
    require_module(queue, answer);
    return answer.code;
  } else {
    return &BodyOf<Scheduler, Functor>::run;
  }
}

KOKKOS_INLINE_FUNCTION void run_again(const void* functor, Node* predecessor,
                                      TaskPriority priority) {
  Task& task = Task::around(functor);
  if (task.respawned)
    Kokkos::abort(
        "Kokkos::respawn was called twice in one run of a task. In a team task, call it inside "
        "Kokkos::single(PerTeam(member), ...).");
  task.queue->require_own(predecessor);
  Queue::retain(predecessor);
  task.next = predecessor;
  task.priority = priority;
  task.respawned = true;
}

}  // namespace detail::tasking

// Adds a task from outside any task. It runs in the next Kokkos::wait, and its Views live until it
// has. Returns a null future, and adds nothing, if the pool is full.
//
//   Kokkos::TaskScheduler<> scheduler(Kokkos::TaskScheduler<>::memory_space(), 1 << 20);
//   const auto answer = Kokkos::host_spawn(Kokkos::TaskSingle(scheduler), Search{tree});
//   Kokkos::wait(scheduler);
//   std::cout << answer.get();
template <class Scheduler, class Functor>
detail::tasking::FutureOf<Scheduler, Functor> host_spawn(
    const detail::tasking::TaskPolicy<Scheduler>& policy, Functor&& functor) {
  namespace tasking = detail::tasking;
  using Plain = std::remove_cvref_t<Functor>;
  if (detail::observer::on_device())
    Kokkos::abort("Kokkos::host_spawn was called inside a task. Use task_spawn there.");
  policy.place.require_queue();
  const auto code = tasking::code_for_workers<Scheduler, Plain>(*policy.place.queue);
  if constexpr (Scheduler::has_own_memory && !std::is_trivially_copyable_v<Plain>) {
    // A device cannot give up a View's reference, so the task borrows from a copy on the host.
    const auto kept = std::make_shared<const Plain>(std::forward<Functor>(functor));
    const detail::BorrowScope borrowing;
    auto future = tasking::add_task(policy.place, policy, *kept, code);
    if (!future.is_null()) tasking::keep_until_waited(*policy.place.queue, kept);
    return future;
  } else {
    return tasking::add_task(policy.place, policy, std::forward<Functor>(functor), code);
  }
}

// The same from inside a task, where the new one may start at once. In a team task, call it from
// one thread, as in Kokkos::single(PerTeam(member), ...).
template <class Scheduler, class Functor>
KOKKOS_FUNCTION detail::tasking::FutureOf<Scheduler, Functor> task_spawn(
    const detail::tasking::TaskPolicy<Scheduler>& policy, Functor&& functor) {
  return detail::tasking::add_child(policy.place, policy, static_cast<Functor&&>(functor));
}

// Has the running task called again, with its members as it leaves them, once it has returned and
// `predecessor` is ready. This is how a task waits.
template <class Functor, class T, class Scheduler>
KOKKOS_FUNCTION void respawn(Functor* self, const BasicFuture<T, Scheduler>& predecessor,
                             TaskPriority priority = TaskPriority::Regular) {
  detail::tasking::run_again(self, predecessor.impl_node(), priority);
}

// The same with nothing to wait for. The worker's other ready tasks go first, whatever the
// priority.
template <class Functor, detail::tasking::AnyScheduler Scheduler>
KOKKOS_FUNCTION void respawn(Functor* self, const Scheduler& /*scheduler*/,
                             TaskPriority priority = TaskPriority::Regular) {
  detail::tasking::run_again(self, nullptr, priority);
}

// As the scheduler's when_all. With only null futures there is no scheduler, and the result is
// null.
template <class T, class Scheduler>
KOKKOS_FUNCTION BasicFuture<void, Scheduler> when_all(const BasicFuture<T, Scheduler> futures[],
                                                      int count) {
  namespace tasking = detail::tasking;
  for (int i = 0; i < count; ++i)
    if (!futures[i].is_null())
      return tasking::add_join<Scheduler>(tasking::Place::of(futures[i].impl_node()), count,
                                          tasking::Elements<BasicFuture<T, Scheduler>>{futures});
  return {};
}

// Runs the scheduler's tasks, and those that they spawn, on the default instance of its space. All
// have finished on return, on a GPU too.
template <detail::tasking::AnyScheduler Scheduler>
void wait(const Scheduler& scheduler) {
  namespace tasking = detail::tasking;
  tasking::Queue* const queue = scheduler.impl_place().queue;
  if (!queue) return;
  if constexpr (Scheduler::execution_space::backend.device_code)
    tasking::run_workers(*queue, nullptr);
  else
    tasking::run_workers(*queue, &tasking::Worker<Scheduler>::launch);
}

}  // namespace Kokkos
