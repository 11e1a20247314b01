// Graphs of single tasks: results, predecessors, respawn, when_all and priorities.
#include "tasks.hpp"

#include <random>
#include <type_traits>
#include <vector>

namespace {

using support::run_single;
using support::scheduler_on;

template <class Space>
using Member = typename Kokkos::TaskScheduler<Space>::member_type;

template <class Scheduler>
struct Fibonacci {
  using value_type = long;
  int n;
  Kokkos::BasicFuture<long, Scheduler> parts[2] = {};

  KOKKOS_FUNCTION void operator()(typename Scheduler::member_type& member, long& result) {
    if (n < 2) {
      result = n;
    } else if (parts[0].is_null()) {
      for (int i = 0; i < 2; ++i)
        parts[i] = Kokkos::task_spawn(Kokkos::TaskSingle(member.scheduler()), Fibonacci{n - 1 - i});
      Kokkos::respawn(this, member.scheduler().when_all(parts));
    } else {
      result = parts[0].get() + parts[1].get();
    }
  }
};

template <class Scheduler>
void check_fibonacci() {
  const Scheduler scheduler(typename Scheduler::memory_space(), 32 << 20);
  CHECK(run_single(scheduler, Fibonacci<Scheduler>{1}).get() == 1);
  CHECK(run_single(scheduler, Fibonacci<Scheduler>{18}).get() == 2584);
  CHECK(scheduler.queue().allocation_count() == 0);
  CHECK(support::blocks_in_use(scheduler) == 0);
}

// Takes the next number from a counter.
template <class Space>
struct Stamp {
  using value_type = int;
  Kokkos::View<int, Space> clock;

  KOKKOS_FUNCTION void operator()(const Member<Space>&, int& result) const {
    result = Kokkos::atomic_fetch_inc(&clock());
  }
};

// Sets its cell, by plain stores, to one more than the largest of the cells that it depends on.
template <class Space>
struct Depth {
  using value_type = void;
  Kokkos::View<int*, Space> cells;
  int cell;
  int inputs[3];

  KOKKOS_FUNCTION void operator()(const Member<Space>&) const {
    for (const int input : inputs) cells(cell) = Kokkos::max(cells(cell), cells(input) + 1);
  }
};

// Adds up [begin, end) by splitting it eight ways, with the function form of when_all.
template <class Space>
struct SplitSum {
  using value_type = void;
  Kokkos::View<long, Space> sum;
  int begin, end;
  Kokkos::TaskScheduler<Space> scheduler;

  KOKKOS_FUNCTION void operator()(Member<Space>&) {
    if (end - begin == 1) Kokkos::atomic_add(&sum(), begin);
    if (end - begin <= 1) return;
    const auto cut = [this](int i) { return begin + (end - begin) * i / 8; };
    const auto parts = scheduler.when_all(8, [&](int i) {
      return Kokkos::task_spawn(Kokkos::TaskSingle(scheduler),
                                SplitSum{sum, cut(i), cut(i + 1), scheduler});
    });
    end = begin;
    Kokkos::respawn(this, parts);
  }
};

template <class Space>
struct Successor {
  using value_type = int;
  Kokkos::Future<int, Space> before;

  KOKKOS_FUNCTION void operator()(Member<Space>&, int& result) const {
    result = before.is_null() ? 1 : before.get() + 1;
  }
};

struct Padding {
  char bytes[200] = {};
};

// Its `this` is not that of the task, and lies several cache lines into it.
template <class Space>
struct Repeats {
  int runs_left = 5;

  KOKKOS_FUNCTION void again(Member<Space>& member) {
    if (--runs_left == 0) return;
    if (runs_left % 2 == 0)
      Kokkos::respawn(this, member.scheduler());
    else
      Kokkos::respawn(this, Kokkos::Future<Space>());
  }
};

template <class Space>
struct alignas(64) CountsRuns : Padding, Repeats<Space> {
  using value_type = int;

  KOKKOS_FUNCTION void operator()(Member<Space>& member, int& runs) {
    if (reinterpret_cast<std::uintptr_t>(this) % 64 == 0) ++runs;
    this->again(member);
  }
};

}  // namespace

TEST_ON_EACH_SPACE("A recursion gives its result and leaves the pool empty") {
  check_fibonacci<Kokkos::TaskScheduler<TestType>>();
}

TEST_CASE("Every name of a scheduler is a type of its own that runs tasks") {
  using Host = Kokkos::DefaultHostExecutionSpace;
  check_fibonacci<Kokkos::TaskSchedulerMultiple<Host>>();
  check_fibonacci<Kokkos::ChaseLevTaskScheduler<Host>>();
  check_fibonacci<Kokkos::DeprecatedTaskScheduler<Host>>();
  check_fibonacci<Kokkos::DeprecatedTaskSchedulerMultiple<Host>>();
  STATIC_REQUIRE(!std::is_same_v<Kokkos::TaskScheduler<Host>, Kokkos::TaskSchedulerMultiple<Host>>);
  STATIC_REQUIRE(Kokkos::is_scheduler<const Kokkos::ChaseLevTaskScheduler<Host>>::value);
  STATIC_REQUIRE(std::is_same_v<Kokkos::Future<Host, int>, Kokkos::Future<int, Host>>);
  STATIC_REQUIRE(std::is_convertible_v<Kokkos::Future<int, Host>, Kokkos::Future<Host>>);
  STATIC_REQUIRE(!std::is_convertible_v<Kokkos::Future<int, Host>, Kokkos::Future<long, Host>>);
}

TEST_ON_EACH_SPACE("Each task of a random graph sees what its predecessors wrote") {
  constexpr int tasks = 2000;
  const auto scheduler = scheduler_on<TestType>();
  const Kokkos::View<int*, TestType> cells("cells", tasks);
  std::vector<Kokkos::Future<TestType>> done(tasks);  // cell 0 has no task
  std::vector<int> expected(tasks);
  std::mt19937 random(1);  // NOLINT(*-msc32-c,*-msc51-cpp): a failure must repeat
  for (int cell = 1; cell < tasks; ++cell) {
    Depth<TestType> task{cells, cell, {}};
    Kokkos::Future<TestType> inputs[3];
    for (int i = 0; i < 3; ++i) {
      const int input = task.inputs[i] = static_cast<int>(random() % cell);
      inputs[i] = done[input];
      expected[cell] = std::max(expected[cell], expected[input] + 1);
    }
    const auto priority = static_cast<Kokkos::TaskPriority>(random() % 3);
    done[cell] = Kokkos::host_spawn(
        Kokkos::TaskSingle(scheduler, Kokkos::when_all(inputs, 3), priority), task);
    if (cell == tasks / 2) Kokkos::wait(scheduler);  // so that some predecessors have finished
  }
  Kokkos::wait(scheduler);
  const auto found = on_host(cells);
  CHECK(std::vector<int>(found.data(), found.data() + tasks) == expected);
  done.clear();
  CHECK(support::blocks_in_use(scheduler) == 0);
}

TEST_ON_EACH_SPACE("when_all takes a function, and a task may carry its scheduler") {
  const auto scheduler = scheduler_on<TestType>();
  const Kokkos::View<long, TestType> sum("sum");
  CHECK(run_single(scheduler, SplitSum<TestType>{sum, 0, 1000, scheduler}).is_ready());
  CHECK(on_host(sum)() == 999 * 1000 / 2);
  CHECK(sum.use_count() == 1);
}

TEST_ON_EACH_SPACE("when_all of nothing to wait for is ready") {
  const auto scheduler = scheduler_on<TestType>();
  const Kokkos::Future<int, TestType> nulls[2];
  for (const int count : {0, 2}) {
    const auto all = scheduler.when_all(nulls, count);
    CHECK(!all.is_null());
    CHECK(all.is_ready());
  }
  CHECK(Kokkos::when_all(nulls, 2).is_null());
}

TEST_ON_EACH_SPACE("Long chains of tasks and of when_alls need no deep stack") {
  constexpr int length = 50000;
  const auto scheduler = scheduler_on<TestType>();
  auto last = Kokkos::host_spawn(Kokkos::TaskSingle(scheduler), Successor<TestType>{});
  for (int i = 1; i < length; ++i)
    last = Kokkos::host_spawn(Kokkos::TaskSingle(last), Successor<TestType>{last});
  Kokkos::Future<TestType> joined = last;
  for (int i = 0; i < length; ++i) joined = Kokkos::when_all(&joined, 1);
  CHECK(!joined.is_ready());
  Kokkos::wait(scheduler);
  CHECK(joined.is_ready());
  CHECK(last.get() == length);
  CHECK(scheduler.queue().allocation_count() == 2);
}

TEST_ON_EACH_SPACE("A base class respawns its task, whose members and result carry over") {
  const auto scheduler = scheduler_on<TestType>();
  CHECK(run_single(scheduler, CountsRuns<TestType>()).get() == 5);
}

TEST_CASE("One worker takes its ready tasks in order of priority") {
  using Kokkos::TaskPriority;
  const auto scheduler = scheduler_on<Kokkos::Serial>();
  const Stamp<Kokkos::Serial> stamp{Kokkos::View<int, Kokkos::Serial>("clock")};
  const auto regular = Kokkos::host_spawn(Kokkos::TaskSingle(scheduler), stamp);
  const auto high = Kokkos::host_spawn(Kokkos::TaskTeam(scheduler, TaskPriority::High), stamp);
  const auto low = Kokkos::host_spawn(Kokkos::TaskSingle(scheduler, TaskPriority::Low), stamp);
  const auto woken = Kokkos::host_spawn(Kokkos::TaskSingle(regular, TaskPriority::High), stamp);
  Kokkos::wait(scheduler);
  CHECK(high.get() == 0);
  CHECK(regular.get() == 1);
  CHECK(woken.get() == 2);
  CHECK(low.get() == 3);
}
