// Nested loops and collective operations, in team tasks and in single ones.
#include "tasks.hpp"

namespace {

// Runs each kind of nested pattern over its row. The result is the first line that failed, or 0.
template <class Space>
struct Patterns {
  using value_type = int;
  Kokkos::View<long**, Space> rows;
  int row;
  int team_size;

  template <class Member>
  KOKKOS_FUNCTION void operator()(const Member& team, int& result) const {
    const long n = rows.extent_int(1);
    const auto range = Kokkos::TeamThreadRange(team, n);
    int failed = 0;
    EXPECT(team.team_size() == team_size && team.league_rank() < team.league_size());

    Kokkos::parallel_for(range, [&](long i) { rows(row, i) = i + 1; });
    team.team_barrier();
    long sum = 0;
    Kokkos::parallel_reduce(
        Kokkos::TeamVectorRange(team, n), [&](long i, long& s) { s += rows(row, n - 1 - i); }, sum);
    EXPECT(sum == n * (n + 1) / 2);

    Kokkos::parallel_scan<long>(range, [&](long i, long& before, bool final) {
      if (final) rows(row, i) = before;
      before += 2;
    });
    long largest = 0;
    Kokkos::parallel_reduce(
        Kokkos::ThreadVectorRange(team, n),
        [&](long i, long& m) { m = Kokkos::max(m, rows(row, i)); }, Kokkos::Max<long>(largest));
    EXPECT(largest == 2 * (n - 1));

    int points = 0;
    Kokkos::parallel_reduce(
        Kokkos::TeamThreadMDRange(team, 7, 5), [](int, int, int& count) { ++count; }, points);
    EXPECT(points == 35);

    int rank = team.team_rank();
    EXPECT(team.team_scan(1) == rank);
    team.team_broadcast(rank, team_size - 1);
    EXPECT(rank == team_size - 1);

    team.team_reduce(Kokkos::Max<int>(failed));
    Kokkos::single(Kokkos::PerTeam(team), [&] { result = failed; });
  }
};

template <class Space>
struct CountThreads {
  using value_type = int;

  KOKKOS_FUNCTION void operator()(typename Kokkos::TaskScheduler<Space>::member_type&,
                                  int& threads) const {
    Kokkos::atomic_inc(&threads);
  }
};

// Turns each half into its prefix sums in a task of its own, then adds the first's total to the
// second.
template <class Space>
struct PrefixSums {
  using value_type = void;
  Kokkos::View<int*, Space> values;
  int begin, end;
  bool halves_done = false;

  template <class Member>
  KOKKOS_FUNCTION void operator()(Member& team) {
    if (end - begin < 2) return;
    const int middle = (begin + end) / 2;
    if (halves_done) {
      Kokkos::parallel_for(Kokkos::TeamThreadRange(team, middle, end),
                           [&](int i) { values(i) += values(middle - 1); });
      return;
    }
    team.team_barrier();  // all have read halves_done
    Kokkos::single(Kokkos::PerTeam(team), [&] {
      auto& scheduler = team.scheduler();
      const Kokkos::Future<Space> halves[] = {
          Kokkos::task_spawn(Kokkos::TaskTeam(scheduler), PrefixSums{values, begin, middle}),
          scheduler.spawn(Kokkos::TaskSingle(Kokkos::Future<Space>()),
                          PrefixSums{values, middle, end})};
      halves_done = true;
      Kokkos::respawn(this, scheduler.when_all(halves, 2));
    });
  }
};

}  // namespace

TEST_ON_EACH_SPACE("Nested patterns share a team task's work, and leave a single task all of it") {
  constexpr int tasks = 16;
  const auto scheduler = support::scheduler_on<TestType>();
  const auto threads = Kokkos::host_spawn(Kokkos::TaskTeam(scheduler), CountThreads<TestType>());
  CHECK(support::run_single(scheduler, CountThreads<TestType>()).get() == 1);
  CHECK((threads.get() > 1) ==
        !Kokkos::SpaceAccessibility<TestType, Kokkos::HostSpace>::accessible);

  const Kokkos::View<long**, TestType> rows("rows", tasks, 101);
  Kokkos::Future<int, TestType> failed[tasks];
  for (int row = 0; row < tasks; row += 2) {
    failed[row] = Kokkos::host_spawn(Kokkos::TaskTeam(scheduler),
                                     Patterns<TestType>{rows, row, threads.get()});
    failed[row + 1] =
        Kokkos::host_spawn(Kokkos::TaskSingle(scheduler), Patterns<TestType>{rows, row + 1, 1});
  }
  Kokkos::wait(scheduler);
  for (const auto& first_failing_line : failed) CHECK(first_failing_line.get() == 0);
}

TEST_ON_EACH_SPACE(
    "Team tasks spawn and respawn, and see what all threads of their children wrote") {
  constexpr int count = 777;
  const auto scheduler = support::scheduler_on<TestType>();
  const Kokkos::View<int*, TestType> values("values", count);
  Kokkos::deep_copy(values, 3);
  Kokkos::host_spawn(Kokkos::TaskTeam(scheduler), PrefixSums<TestType>{values, 0, count});
  Kokkos::wait(scheduler);
  const auto sums = on_host(values);
  int wrong = 0;
  for (int i = 0; i < count; ++i) wrong += sums(i) != 3 * (i + 1) ? 1 : 0;
  CHECK(wrong == 0);
  CHECK(support::blocks_in_use(scheduler) == 0);
}
