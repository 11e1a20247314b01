// TaskScheduler under its five names, and the policies TaskSingle and TaskTeam.
#pragma once

#include <kokkos/tasking/body.hpp>
#include <kokkos/tasking/future.hpp>
#include <kokkos/tasking/member.hpp>
#include <kokkos/tasking/owner.hpp>

#include <cstddef>
#include <new>
#include <type_traits>

// Programs ask this before they use tasks.
#ifndef KOKKOS_ENABLE_TASKDAG
#define KOKKOS_ENABLE_TASKDAG
#endif

namespace Kokkos {
namespace detail::tasking {

// A worker calls each task through a pointer.
template <class Space>
concept RunsTasks = !Space::backend.device_code || Space::impl_has_function_pointers;

// A queue, and the worker whose desk gets new tasks. Any would do, but a task's own is nearest.
struct Place {
  KOKKOS_FUNCTION static Place of(const Node* node) {
    return node ? Place{node->queue, node->home} : Place{};
  }

  KOKKOS_FUNCTION void require_queue() const {
    if (!queue)
      Kokkos::abort(
          "Kokkos::TaskScheduler: there is no pool to spawn into. The scheduler is "
          "default-constructed, or the policy has only a null future.");
  }

  Queue* queue = nullptr;
  int worker = 0;
};

// What TaskSingle and TaskTeam return.
template <class Scheduler>
struct TaskPolicy {
  Place place;
  Handle predecessor;
  TaskPriority priority;
  Kind kind;
};

template <class Scheduler, class Functor>
using FutureOf = BasicFuture<typename std::remove_cvref_t<Functor>::value_type, Scheduler>;

template <class Scheduler, class Functor>
using BodyOf = Body<std::remove_cvref_t<Functor>, typename Scheduler::member_type>;

template <class Scheduler, class Functor>
KOKKOS_FUNCTION FutureOf<Scheduler, Functor> add_task(Place place,
                                                      const TaskPolicy<Scheduler>& policy,
                                                      Functor&& functor, Task::Code code) {
  place.require_queue();
  Node* const predecessor = policy.predecessor.impl_node();
  place.queue->require_own(predecessor);
  void* const block = place.queue->allocate(BodyOf<Scheduler, Functor>::bytes, place.worker);
  if (!block) return {};
  Task& task = *::new (block) Task(*place.queue, place.worker, policy.kind);
  task.priority = policy.priority;
  task.code = code;
  BodyOf<Scheduler, Functor>::construct(task, static_cast<Functor&&>(functor));
  place.queue->schedule(task, predecessor, place.worker);
  return FutureOf<Scheduler, Functor>(task);
}

// The same from inside a task, where the address of its code is at hand.
template <class Scheduler, class Functor>
KOKKOS_FUNCTION FutureOf<Scheduler, Functor> add_child(Place place,
                                                       const TaskPolicy<Scheduler>& policy,
                                                       Functor&& functor) {
  if constexpr (Scheduler::has_own_memory) {
    KOKKOSCTL_ON_HOST((if (!observer::on_device()) Kokkos::abort(
                           "Kokkos::task_spawn was called outside a task. Use host_spawn there.");))
  }
  return tasking::add_task(place, policy, static_cast<Functor&&>(functor),
                           &BodyOf<Scheduler, Functor>::run);
}

template <class Scheduler, class Generator>
KOKKOS_FUNCTION BasicFuture<void, Scheduler> add_join(Place place, int count,
                                                      Generator&& generator) {
  place.require_queue();
  if (count < 0) Kokkos::abort("Kokkos::when_all: the number of futures is negative.");
  void* const block = place.queue->allocate(Join::bytes_for(count), place.worker);
  if (!block) return {};
  Join& join = *::new (block) Join(*place.queue, place.worker);
  for (int i = 0; i < count; ++i) {
    const auto& future = generator(i);
    static_assert(is_future_v<std::remove_cvref_t<decltype(future)>>,
                  "The function that when_all calls must return a future.");
    place.queue->require_own(future.impl_node());
    if (future.is_ready()) continue;
    Queue::retain(future.impl_node());
    join.inputs()[join.inputs_left++] = future.impl_node();
  }
  place.queue->schedule(join, place.worker);
  return BasicFuture<void, Scheduler>(join);
}

// The generator of a when_all over an array.
template <class Future>
struct Elements {
  KOKKOS_FUNCTION const Future& operator()(int i) const { return futures[i]; }
  const Future* futures;
};

enum class Name : unsigned char { plain, multiple, chase_lev, deprecated, deprecated_multiple };

// Holds a graph of tasks in a MemoryPool until Kokkos::wait runs them. Copies share it. `Alias`
// only keeps the public names distinct types, on which programs overload.
template <class Space, Name Alias>
class Scheduler {
 public:
  using scheduler_type = Scheduler;
  using execution_space = typename Space::execution_space;
  static_assert(RunsTasks<execution_space>,
                "Tasks run on the host's execution spaces and on Cuda, but not on this GPU back "
                "end. Use TaskScheduler<DefaultHostExecutionSpace>, or a WorkGraphPolicy.");

  // The host writes tasks and reads results in place.
  static constexpr bool has_own_memory = execution_space::backend.has_own_memory();
  using memory_space = std::conditional_t<has_own_memory, SharedSpace, HostSpace>;
  using memory_pool = MemoryPool<Device<execution_space, memory_space>>;
  using member_type = TaskMember<Scheduler, execution_space>;
  template <class T>
  using future_type = BasicFuture<T, Scheduler>;
  template <class Functor>
  using future_type_for_functor = FutureOf<Scheduler, Functor>;

  Scheduler() = default;

  // The program may go on using the pool for blocks of its own.
  template <class DeviceType>
  explicit Scheduler(const MemoryPool<DeviceType>& pool)
      : place_{open_queue(execution_space::backend, memory_space::memory, owner_)} {
    static_assert(std::is_same_v<typename DeviceType::memory_space, memory_space>,
                  "A scheduler's pool must be in its memory_space. Use its memory_pool type.");
    static_assert(sizeof(memory_pool) == sizeof(Pool));
    place_.queue->pool = ::new (place_.queue->pool_storage) memory_pool;
    *place_.queue->pool = pool;
  }

  // With a new pool. The arguments are those of MemoryPool.
  Scheduler(const memory_space& space, std::size_t capacity, std::size_t min_block = 0,
            std::size_t max_block = 0, std::size_t min_superblock = 0)
      : Scheduler(memory_pool(space, capacity, min_block, max_block, min_superblock)) {}

  // A worker's own, which owns nothing.
  KOKKOS_FUNCTION Scheduler(Queue& queue, int worker) : place_{&queue, worker} {}

  KOKKOS_FUNCTION memory_pool* memory() const noexcept {
    return place_.queue ? static_cast<memory_pool*>(place_.queue->pool) : nullptr;
  }
  KOKKOS_FUNCTION Queue& queue() const {
    place_.require_queue();
    return *place_.queue;
  }

  // The bytes that are asked of the pool, which rounds them up to a block.
  template <class Functor>
  KOKKOS_FUNCTION static constexpr std::size_t spawn_allocation_size() {
    return BodyOf<Scheduler, Functor>::bytes;
  }
  KOKKOS_FUNCTION static constexpr std::size_t when_all_allocation_size(int count) {
    return Join::bytes_for(count);
  }

  // As task_spawn, on this scheduler, so that the policy need not name it.
  template <class Functor>
  KOKKOS_FUNCTION FutureOf<Scheduler, Functor> spawn(const TaskPolicy<Scheduler>& policy,
                                                     Functor&& functor) const {
    return tasking::add_child(place_, policy, static_cast<Functor&&>(functor));
  }

  // A future that is ready once all of these are. It is null only if the pool is full.
  template <class T>
  KOKKOS_FUNCTION future_type<void> when_all(const future_type<T> futures[], int count) const {
    return when_all(count, Elements<future_type<T>>{futures});
  }
  template <class T, int Count>
  KOKKOS_FUNCTION future_type<void> when_all(const future_type<T> (&futures)[Count]) const {
    return when_all(futures, Count);
  }

  // The same for `generator(i)`, with i in [0, count). If the pool is full it is never called.
  template <class Generator>
  KOKKOS_FUNCTION future_type<void> when_all(int count, Generator&& generator) const {
    return tasking::add_join<Scheduler>(place_, count, generator);
  }

  KOKKOS_FUNCTION Place impl_place() const { return place_; }

 private:
  Tracker owner_;
  Place place_;
};

}  // namespace detail::tasking

#define KOKKOSCTL_SCHEDULER(ALIAS, NAME)         \
  template <class Space = DefaultExecutionSpace> \
  using ALIAS = detail::tasking::Scheduler<Space, detail::tasking::Name::NAME>;

// All five work alike.
KOKKOSCTL_SCHEDULER(TaskScheduler, plain)
KOKKOSCTL_SCHEDULER(TaskSchedulerMultiple, multiple)
KOKKOSCTL_SCHEDULER(ChaseLevTaskScheduler, chase_lev)
KOKKOSCTL_SCHEDULER(DeprecatedTaskScheduler, deprecated)
KOKKOSCTL_SCHEDULER(DeprecatedTaskSchedulerMultiple, deprecated_multiple)

#undef KOKKOSCTL_SCHEDULER

template <class T>
inline constexpr bool is_scheduler_v = false;
template <class Space, detail::tasking::Name Alias>
inline constexpr bool is_scheduler_v<detail::tasking::Scheduler<Space, Alias>> = true;
template <class T>
struct is_scheduler : std::bool_constant<is_scheduler_v<std::remove_cv_t<T>>> {};

namespace detail::tasking {

template <class T>
concept AnyScheduler = is_scheduler_v<T>;

template <class First, class Second>
struct FutureFor {
  using type = BasicFuture<
      First,
      TaskScheduler<std::conditional_t<std::is_void_v<Second>, DefaultExecutionSpace, Second>>>;
};
template <AnySpace Space, class T>
struct FutureFor<Space, T> {
  using type = BasicFuture<T, TaskScheduler<Space>>;
};

}  // namespace detail::tasking

// A future of a TaskScheduler. The value type and the space come in either order, and default to
// void and the default space.
template <class First = void, class Second = void>
using Future = typename detail::tasking::FutureFor<First, Second>::type;

#define KOKKOSCTL_TASK_POLICY(POLICY, KIND)                                              \
  template <detail::tasking::AnyScheduler Scheduler, class T>                            \
  KOKKOS_FUNCTION detail::tasking::TaskPolicy<Scheduler> POLICY(                         \
      const Scheduler& scheduler, const BasicFuture<T, Scheduler>& predecessor,          \
      TaskPriority priority = TaskPriority::Regular) {                                   \
    return {scheduler.impl_place(), predecessor, priority, detail::tasking::Kind::KIND}; \
  }                                                                                      \
  template <detail::tasking::AnyScheduler Scheduler>                                     \
  KOKKOS_FUNCTION detail::tasking::TaskPolicy<Scheduler> POLICY(                         \
      const Scheduler& scheduler, TaskPriority priority = TaskPriority::Regular) {       \
    return {scheduler.impl_place(), {}, priority, detail::tasking::Kind::KIND};          \
  }                                                                                      \
  template <class T, class Scheduler>                                                    \
  KOKKOS_FUNCTION detail::tasking::TaskPolicy<Scheduler> POLICY(                         \
      const BasicFuture<T, Scheduler>& predecessor,                                      \
      TaskPriority priority = TaskPriority::Regular) {                                   \
    return {detail::tasking::Place::of(predecessor.impl_node()), predecessor, priority,  \
            detail::tasking::Kind::KIND};                                                \
  }

// A task for one thread, or for all threads of a team. Each takes a scheduler, a future to start
// after, or both, and then optionally a priority.
KOKKOSCTL_TASK_POLICY(TaskSingle, single)
KOKKOSCTL_TASK_POLICY(TaskTeam, team)

#undef KOKKOSCTL_TASK_POLICY

}  // namespace Kokkos
