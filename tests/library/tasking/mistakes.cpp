// Each misuse of tasks stops the program with a message that names it.
#include "tasks.hpp"

namespace {

using support::run_single;
using support::scheduler_on;

using Host = Kokkos::DefaultHostExecutionSpace;
using Scheduler = Kokkos::TaskScheduler<Host>;

struct Nothing {
  using value_type = int;

  template <class Member>
  KOKKOS_FUNCTION void operator()(Member&, int&) const {}
};

struct Large : Nothing {
  char bytes[300] = {};
};

struct Misbehaves {
  using value_type = void;
  enum How { respawns_twice, waits, awaits_itself } how;
  const Kokkos::Future<Host>* own = nullptr;

  KOKKOS_FUNCTION void operator()(Scheduler::member_type& member) {
    if (how == respawns_twice)
      for (int i = 0; i < 2; ++i) Kokkos::respawn(this, member.scheduler());
    if (how == waits) KOKKOS_IF_ON_HOST((Kokkos::wait(member.scheduler());))
    if (how == awaits_itself) Kokkos::respawn(this, *own);
  }
};

void wait_for_a_cycle() {
  const auto scheduler = scheduler_on<Host>();
  Kokkos::Future<Host> own;
  own = Kokkos::host_spawn(Kokkos::TaskSingle(scheduler),
                           Misbehaves{Misbehaves::awaits_itself, &own});
  Kokkos::wait(scheduler);
}

void forget_to_wait() {
  Kokkos::host_spawn(Kokkos::TaskSingle(scheduler_on<Host>()), Nothing());
  Kokkos::abort("so that the test can read the warning");
}

}  // namespace

TEST_ON_EACH_SPACE("Spawning and reading say what they lack") {
  const auto scheduler = support::scheduler_of_blocks<TestType>(4);
  const auto other = support::scheduler_of_blocks<TestType>(4);
  const Kokkos::Future<int, TestType> null;
  const auto pending = Kokkos::host_spawn(Kokkos::TaskSingle(scheduler), Nothing());
  REQUIRE_ABORTS_WITH(null.get(), "the future is null");
  REQUIRE_ABORTS_WITH(pending.get(), "the task has not finished");
  REQUIRE_ABORTS_WITH(Kokkos::host_spawn(Kokkos::TaskSingle(null), Nothing()), "no pool");
  REQUIRE_ABORTS_WITH(Kokkos::host_spawn(Kokkos::TaskSingle(other, pending), Nothing()),
                      "futures of its own scheduler");
  REQUIRE_ABORTS_WITH(other.when_all(&pending, 1), "futures of its own scheduler");
  REQUIRE_ABORTS_WITH(scheduler.when_all(&pending, -1), "negative");
  REQUIRE_ABORTS_WITH(Kokkos::host_spawn(Kokkos::TaskSingle(scheduler), Large()), "largest block");
  if (!Kokkos::SpaceAccessibility<TestType, Kokkos::HostSpace>::accessible)
    REQUIRE_ABORTS_WITH(Kokkos::task_spawn(Kokkos::TaskSingle(scheduler), Nothing()),
                        "outside a task");
  Kokkos::wait(scheduler);
  CHECK(pending.get() == 0);
}

TEST_CASE("A task that could never finish is reported") {
  REQUIRE_ABORTS_WITH(run_single(scheduler_on<Host>(), Misbehaves{Misbehaves::respawns_twice}),
                      "twice in one run");
  REQUIRE_ABORTS_WITH(run_single(scheduler_on<Host>(), Misbehaves{Misbehaves::waits}),
                      "A task waits by Kokkos::respawn");
  REQUIRE_ABORTS_WITH(wait_for_a_cycle(), "cycle");
  REQUIRE_ABORTS_WITH(forget_to_wait(), "tasks that never ran");
}

TEST_CASE("respawn refuses an object that is not a running task") {
  static Large objects[32];
  REQUIRE_ABORTS_WITH(Kokkos::respawn(&objects[31], Scheduler()), "`this` of the running task");
}
