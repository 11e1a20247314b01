// What tasks keep alive and for how long, and what happens when the pool is full.
#include "tasks.hpp"

#include <memory>

namespace {

using support::blocks_in_use;
using support::run_single;
using support::scheduler_of_blocks;

template <class Space>
struct Read {
  using value_type = int;
  Kokkos::View<int, Space> value;

  template <class Member>
  KOKKOS_FUNCTION void operator()(Member&, int& result) const {
    result = value();
  }
};

template <class Space>
Read<Space> read_of(int value) {
  const Read<Space> read{Kokkos::View<int, Space>("value")};
  Kokkos::deep_copy(read.value, value);
  return read;
}

template <class Space>
struct Tick {
  using value_type = void;
  Kokkos::View<int, Space> ticks;

  template <class Member>
  KOKKOS_FUNCTION void operator()(Member&) const {
    Kokkos::atomic_inc(&ticks());
  }
};

// Spawns as many as fit, and tries again for the rest. Its priority is above theirs.
template <class Space>
struct Producer {
  using value_type = void;
  Tick<Space> tick;
  int left;

  template <class Member>
  KOKKOS_FUNCTION void operator()(Member& member) {
    const auto policy = Kokkos::TaskSingle(member.scheduler(), Kokkos::TaskPriority::Low);
    while (left > 0 && !Kokkos::task_spawn(policy, tick).is_null()) --left;
    if (left > 0) Kokkos::respawn(this, member.scheduler(), Kokkos::TaskPriority::High);
  }
};

}  // namespace

TEST_ON_EACH_SPACE("A task keeps its Views until it has run, and no longer") {
  const auto scheduler = support::scheduler_on<TestType>();
  const auto held = read_of<TestType>(1);
  const auto first = Kokkos::host_spawn(Kokkos::TaskSingle(scheduler), held);
  const auto second = Kokkos::host_spawn(Kokkos::TaskSingle(scheduler), read_of<TestType>(2));
  const auto reuses_freed_memory = read_of<TestType>(3);
  CHECK(held.value.use_count() == 2);
  CHECK(!first.is_ready());
  Kokkos::wait(scheduler);
  CHECK(held.value.use_count() == 1);
  CHECK(first.get() == 1);
  CHECK(second.get() == 2);
}

TEST_ON_EACH_SPACE("A task's block is freed with the last of its futures") {
  const auto scheduler = support::scheduler_on<TestType>();
  auto future = run_single(scheduler, read_of<TestType>(7));
  Kokkos::Future<TestType> copy = future;
  CHECK(future.reference_count() == 2);
  future.clear();
  CHECK(future.is_null());
  CHECK(blocks_in_use(scheduler) == 1);
  copy = {};
  CHECK(blocks_in_use(scheduler) == 0);
}

TEST_ON_EACH_SPACE("A future may outlive its scheduler") {
  const auto future = run_single(support::scheduler_on<TestType>(), read_of<TestType>(7));
  const auto other = run_single(support::scheduler_on<TestType>(), read_of<TestType>(8));
  CHECK(future.get() == 7);
  CHECK(other.get() == 8);
}

namespace {

// No other code uses these types, so nvcc meets their destructors first in the test's own function.
struct ReadShort {
  using value_type = short;
  Kokkos::View<short, support::TaskSpace> value;
  Kokkos::Future<char, support::TaskSpace> unused = {};

  template <class Member>
  KOKKOS_FUNCTION void operator()(Member&, short& result) const {
    result = value();
  }
};

}  // namespace

TEST_CASE("A worker destroys a functor that only a static function has used") {
  const ReadShort task{Kokkos::View<short, support::TaskSpace>("value")};
  Kokkos::deep_copy(task.value, 7);
  CHECK(run_single(support::scheduler_on<support::TaskSpace>(), task).get() == 7);
}

// A GPU compiler takes a task for device code, which has no shared_ptr.
#ifndef KOKKOSCTL_GPU
namespace {

using Host = Kokkos::DefaultHostExecutionSpace;

struct PassOn {
  using value_type = std::shared_ptr<int>;
  std::shared_ptr<int> object;

  void operator()(Kokkos::TaskScheduler<Host>::member_type&, value_type& result) const {
    result = object;
  }
};

// The last of a chain of tasks notes how many references its View has.
struct CountReferences {
  using value_type = void;
  Kokkos::View<int, Kokkos::HostSpace> count;
  int left;

  void operator()(Kokkos::TaskScheduler<Kokkos::Serial>::member_type& member) const {
    if (left == 0)
      count() = count.use_count();
    else
      Kokkos::task_spawn(Kokkos::TaskSingle(member.scheduler()), CountReferences{count, left - 1});
  }
};

}  // namespace

TEST_CASE("A functor is destroyed when it finishes, and its result with its last future") {
  const auto object = std::make_shared<int>();
  auto future = run_single(support::scheduler_on<Host>(), PassOn{object});
  CHECK(future.get() == object);
  CHECK(object.use_count() == 2);
  future.clear();
  CHECK(object.use_count() == 1);
}

TEST_CASE("A host's task owns the Views that its parent gave it, after the parent has gone") {
  const Kokkos::View<int, Kokkos::HostSpace> count("count");
  const auto scheduler = support::scheduler_on<Kokkos::Serial>();
  Kokkos::host_spawn(Kokkos::TaskSingle(scheduler), CountReferences{count, 2});
  Kokkos::wait(scheduler);
  CHECK(count() == 2);
  CHECK(count.use_count() == 1);
}
#endif

TEST_ON_EACH_SPACE("A full pool gives null futures, and has room again after a wait") {
  const auto scheduler = scheduler_of_blocks<TestType>(4);
  const Tick<TestType> tick{Kokkos::View<int, TestType>("ticks")};
  const auto spawn = [&] { return Kokkos::host_spawn(Kokkos::TaskSingle(scheduler), tick); };
  for (int i = 0; i < 4; ++i) CHECK(!spawn().is_null());
  CHECK(spawn().is_null());
  CHECK(tick.ticks.use_count() == 5);
  const Kokkos::Future<TestType> none[1];
  CHECK(scheduler.when_all(none).is_null());
  Kokkos::wait(scheduler);
  CHECK(!spawn().is_null());
  Kokkos::wait(scheduler);
  CHECK(on_host(tick.ticks)() == 5);
}

TEST_ON_EACH_SPACE("A task that respawns while the pool is full gets all its work done") {
  const auto scheduler = scheduler_of_blocks<TestType>(3);
  const Tick<TestType> tick{Kokkos::View<int, TestType>("ticks")};
  run_single(scheduler, Producer<TestType>{tick, 500});
  CHECK(on_host(tick.ticks)() == 500);
}

TEST_ON_EACH_SPACE("A scheduler shares the program's pool, and says what it asks of it") {
  using Scheduler = Kokkos::TaskScheduler<TestType>;
  const std::size_t bytes = Scheduler::template spawn_allocation_size<Read<TestType>>();
  const typename Scheduler::memory_pool pool(typename Scheduler::memory_space(), 1 << 16, 8, bytes);
  const Scheduler scheduler(pool);
  const Kokkos::Future<int, TestType> futures[] = {run_single(scheduler, read_of<TestType>(7))};
  const auto all = scheduler.when_all(futures);
  typename Scheduler::memory_pool::usage_statistics used;
  pool.get_usage_statistics(used);
  CHECK(used.consumed_bytes == pool.allocate_block_size(bytes) +
                                   pool.allocate_block_size(scheduler.when_all_allocation_size(1)));
  CHECK(Scheduler().memory() == nullptr);
}
