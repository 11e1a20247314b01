// Bounds at the ends of their types, and scratch memory with no byte to spare.
#include <climits>
#include <cstdint>

#include "in_teams.hpp"

namespace {

template <int Doubles>
struct Record {
  double field[Doubles];
};

template <class T, class Space>
void check_exact_scratch(int level) {
  using Memory = typename Space::scratch_memory_space;
  for (int n = 1; n <= 24; ++n) {
    Kokkos::TeamPolicy<Space> teams(5, 1);
    teams.set_scratch_size(level, Kokkos::PerTeam(n * sizeof(T)));
    int missing = 0;
    Kokkos::parallel_reduce(
        teams,
        KOKKOS_LAMBDA(const Member<Space>& team, int& count) {
          count += Kokkos::View<T*, Memory>(team.team_scratch(level), n).data() ? 0 : 1;
        },
        missing);
    CAPTURE(level, n, sizeof(T));
    CHECK(missing == 0);
  }
}

}  // namespace

TEST_ON_EACH_SPACE("a RangePolicy gives back bounds of any size") {
  const Kokkos::RangePolicy<TestType> range(1LL << 32, 1LL << 33);
  CHECK(static_cast<std::int64_t>(range.begin()) == 1LL << 32);
  CHECK(static_cast<std::int64_t>(range.end()) == 1LL << 33);
}

TEST_ON_EACH_SPACE("scratch of exactly a View's bytes holds the View") {
  for (const int level : {0, 1}) {
    check_exact_scratch<char, TestType>(level);
    check_exact_scratch<Record<3>, TestType>(level);
    check_exact_scratch<Record<41>, TestType>(level);
  }
}

TEST_ON_EACH_SPACE("nested ranges reach the ends of their index type") {
  check_in_teams<TestType>(KOKKOS_LAMBDA(const Member<TestType>& team, int& failed) {
    const auto count = [](auto, int& points) { ++points; };
    int top = 0;
    int bottom = 0;
    int lanes = 0;
    Kokkos::parallel_reduce(Kokkos::TeamThreadRange(team, UINT_MAX - 70, UINT_MAX), count, top);
    Kokkos::parallel_reduce(Kokkos::TeamVectorRange(team, INT_MIN, INT_MIN + 70), count, bottom);
    Kokkos::parallel_reduce(Kokkos::ThreadVectorRange(team, INT_MAX - 70, INT_MAX), count, lanes);
    EXPECT(top == 70 && bottom == 70 && lanes == 70);
  });
}

TEST_ON_EACH_SPACE("a nested MDRange takes extents up to the largest int") {
  // Only a GPU steps by more than 1, and only it has the threads for so long a loop.
  const bool wide = support::is_gpu<TestType> && !support::is_light_run();
  const int threads = wide ? 200 : 1;
  const int longest = wide ? INT_MAX : 1000;
  std::int64_t points = 0;
  Kokkos::parallel_reduce(
      Kokkos::TeamPolicy<TestType>(1, threads),
      KOKKOS_LAMBDA(const Member<TestType>& team, std::int64_t& count) {
        const auto add = [&](int, int) { ++count; };
        Kokkos::parallel_for(Kokkos::TeamThreadMDRange(team, 1, longest), add);
        Kokkos::parallel_for(Kokkos::TeamThreadMDRange(team, 3, 5 - (1LL << 32)), add);
        Kokkos::parallel_for(Kokkos::TeamThreadMDRange(team, 3, 5), add);
      },
      points);
  CHECK(points == 15LL + longest);
}

TEST_CASE("a nested MDRange refuses an extent that an int cannot hold") {
  const auto run = [] {
    Kokkos::parallel_for(
        Kokkos::TeamPolicy<Kokkos::Serial>(1, 1), [](const Member<Kokkos::Serial>& team) {
          Kokkos::parallel_for(Kokkos::TeamThreadMDRange(team, 1, 1LL << 31), [](int, int) {});
        });
  };
  REQUIRE_ABORTS_WITH(run(), "an extent of a nested MDRange is 2^31 or more");
}
