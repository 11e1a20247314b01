// Loops inside a team kernel: for, reduce and scan over each nested range.
#include "in_teams.hpp"

using Kokkos::parallel_for;
using Kokkos::parallel_reduce;
using Kokkos::parallel_scan;
using Kokkos::TeamThreadRange;
using Kokkos::TeamVectorRange;
using Kokkos::ThreadVectorRange;
using samples::Affine;
using samples::sum_below;
using std::int64_t;

namespace {

// Zeroed counters in a team's scratch memory.
template <class Space>
class Tally {
 public:
  KOKKOS_FUNCTION explicit Tally(const Member<Space>& team)
      : team_(team), counts_(team.team_shmem(), size) {
    clear();
  }

  KOKKOS_FUNCTION void add(int i) const { Kokkos::atomic_inc(&counts_(i)); }

  // Whether just the first `count` counters have reached `times`. Starts them all again.
  KOKKOS_FUNCTION bool reached(int count, int times) const {
    team_.team_barrier();
    bool right = true;
    for (int i = 0; i < size; ++i) right = right && counts_(i) == (i < count ? times : 0);
    team_.team_barrier();
    clear();
    return right;
  }

 private:
  static constexpr int size = 256;

  KOKKOS_FUNCTION void clear() const {
    parallel_for(TeamVectorRange(team_, size), [&](int i) { counts_(i) = 0; });
    team_.team_barrier();
  }

  const Member<Space>& team_;
  Scratch<int, Space> counts_;
};

// The range is [-3, count - 3).
template <class Range>
KOKKOS_FUNCTION void check_reductions(const Range& range, int count, int& failed) {
  int64_t sum = -1;
  parallel_reduce(range, [](int i, int64_t& part) { part += i + 3; }, sum);
  EXPECT(sum == sum_below(count));

  using Best = Kokkos::ValLocScalar<float, int>;
  Best best{};
  parallel_reduce(
      range,
      [](int i, Best& part) {
        if ((i < 5 ? 0.0F : 1.0F) > part.val) part = {i < 5 ? 0.0F : 1.0F, i};
      },
      Kokkos::MaxLoc<float, int>(best));
  EXPECT(count == 0 || best.loc == (count > 8 ? 5 : -3));

  short points = -1;
  int least = 0;
  parallel_reduce(
      range,
      [](int i, short& seen, int& low) {
        ++seen;
        low = Kokkos::min(low, i + 10);
      },
      points, Kokkos::Min<int>(least));
  EXPECT(points == count && least == (count == 0 ? INT32_MAX : 7));
}

struct Composition {
  using reducer = Composition;
  using value_type = Affine;
  KOKKOS_FUNCTION void init(Affine& map) const { map = {1, 0}; }
  KOKKOS_FUNCTION void join(Affine& into, const Affine& from) const { into.then(from); }
  KOKKOS_FUNCTION Affine& reference() const { return result; }
  Affine& result;
};

KOKKOS_FUNCTION Affine composed_below(int count) {
  Affine map{1, 0};
  for (int i = 0; i < count; ++i) map.then(Affine::number(i));
  return map;
}

// The range is [-3, count - 3).
template <class Range>
KOKKOS_FUNCTION void check_scans(const Range& range, int count, int& failed) {
  const auto prefixes = [&](int i, int64_t& sum, bool final) {
    EXPECT(!final || sum == sum_below(i + 3));
    sum += i + 3;
  };
  int64_t total = -1;
  parallel_scan(range, prefixes);
  parallel_scan(range, prefixes, total);
  EXPECT(total == sum_below(count));

  Affine whole{};
  parallel_scan(
      range,
      [&](int i, Affine& map, bool final) {
        EXPECT(!final || map == composed_below(i + 3));
        map.then(Affine::number(i + 3));
      },
      Composition{whole});
  EXPECT(whole == composed_below(count));
}

KOKKOS_FUNCTION int length_number(int n) { return n == 0 ? 0 : n == 1 ? 1 : n == 2 ? 13 : 211; }

}  // namespace

TEST_ON_EACH_SPACE("a nested for visits each index once") {
  check_in_teams<TestType>(KOKKOS_LAMBDA(const Member<TestType>& team, int& failed) {
    const Tally<TestType> tally(team);
    for (int n = 0; n < 4; ++n) {
      const int count = length_number(n);
      parallel_for(TeamThreadRange(team, -3, count - 3), [&](int i) {
        Kokkos::single(Kokkos::PerThread(team), [&] { tally.add(i + 3); });
      });
      parallel_for(TeamVectorRange(team, static_cast<std::size_t>(count)),
                   [&](std::size_t i) { tally.add(static_cast<int>(i)); });
      parallel_for(ThreadVectorRange(team, 1L << 40, (1L << 40) + count),
                   [&](int64_t i) { tally.add(static_cast<int>(i - (1L << 40))); });
      const bool right = tally.reached(count, 2 + team.team_size());
      EXPECT(right);
    }
  });
}

TEST_ON_EACH_SPACE("a nested reduction leaves its result with everyone") {
  check_in_teams<TestType>(KOKKOS_LAMBDA(const Member<TestType>& team, int& failed) {
    for (int n = 0; n < 4; ++n) {
      const int count = length_number(n);
      check_reductions(TeamThreadRange(team, -3, count - 3), count, failed);
      check_reductions(TeamVectorRange(team, -3, count - 3), count, failed);
      check_reductions(ThreadVectorRange(team, -3, count - 3), count, failed);
    }
  });
}

TEST_ON_EACH_SPACE("a nested scan joins in the order of the indices") {
  check_in_teams<TestType>(KOKKOS_LAMBDA(const Member<TestType>& team, int& failed) {
    for (int n = 0; n < 4; ++n) {
      const int count = length_number(n);
      check_scans(TeamThreadRange(team, -3, count - 3), count, failed);
      check_scans(ThreadVectorRange(team, -3, count - 3), count, failed);
    }
    const Tally<TestType> tally(team);
    parallel_scan(TeamThreadRange(team, 77), [&](int i, int&, bool final) {
      if (final) Kokkos::single(Kokkos::PerThread(team), [&] { tally.add(i); });
    });
    parallel_scan(ThreadVectorRange(team, 77), [&](int i, int&, bool final) {
      if (final) tally.add(i);
    });
    const bool right = tally.reached(77, 1 + team.team_size());
    EXPECT(right);
  });
}

TEST_ON_EACH_SPACE("a whole team sees what the final calls of its scan wrote") {
  check_in_teams<TestType>(KOKKOS_LAMBDA(const Member<TestType>& team, int& failed) {
    constexpr int count = 150;
    const Scratch<int, TestType> sums(team.team_shmem(), count);
    for (int term = 1; term < 4; ++term) {
      team.team_barrier();
      parallel_scan(TeamThreadRange(team, count), [&](int i, int& sum, bool final) {
        sum += term;
        if (final) Kokkos::single(Kokkos::PerThread(team), [&] { sums(i) = sum; });
      });
      for (int i = count - 1; i >= 0; --i) EXPECT(sums(i) == term * (i + 1));
    }
  });
}

TEST_ON_EACH_SPACE("the threads of a team may each run vector loops of another length") {
  check_in_teams<TestType>(KOKKOS_LAMBDA(const Member<TestType>& team, int& failed) {
    int64_t sum = 0;
    parallel_reduce(
        TeamThreadRange(team, 45),
        [&](int row, int64_t& rows) {
          if (row % 3 == 0) check_scans(ThreadVectorRange(team, -3, row - 3), row, failed);
          int64_t of_row = 0;
          parallel_reduce(
              ThreadVectorRange(team, row), [](int i, int64_t& part) { part += i; }, of_row);
          rows += of_row;
        },
        sum);
    EXPECT(sum == 45 * 44 * 43 / 6);
  });
}

TEST_ON_EACH_SPACE("a nested MDRange visits each point once") {
  check_in_teams<TestType>(KOKKOS_LAMBDA(const Member<TestType>& team, int& failed) {
    using Team = Member<TestType>;
    using Left = Kokkos::Rank<3, Kokkos::Iterate::Left>;
    using Right = Kokkos::Rank<3, Kokkos::Iterate::Right>;
    const Tally<TestType> tally(team);
    const auto visit = [&](int i, int j, int k) { tally.add((i * 4 + j) * 9 + k); };
    parallel_for(Kokkos::TeamVectorMDRange<Left, Team>(team, 5, 4, 9), visit);
    parallel_for(Kokkos::TeamVectorMDRange<Right, Team>(team, 5, 4, 9), visit);
    parallel_for(Kokkos::TeamVectorMDRange(team, 5, 0, 9), visit);
    parallel_for(Kokkos::ThreadVectorMDRange(team, 5, 4, 9), visit);
    parallel_for(Kokkos::TeamThreadMDRange(team, 5, 4), [&](int i, int j) {
      parallel_for(ThreadVectorRange(team, 9), [&](int k) { visit(i, j, k); });
    });
    const bool right = tally.reached(180, 3 + team.team_size());
    EXPECT(right);

    const auto add = [](int i, int j, int k, int& sum) { sum += (i * 4 + j) * 9 + k; };
    int sums[3] = {};
    parallel_reduce(Kokkos::TeamThreadMDRange<Left, Team>(team, 5, 4, 9), add, sums[0]);
    parallel_reduce(Kokkos::ThreadVectorMDRange<Right, Team>(team, 5, 4, 9), add, sums[1]);
    parallel_reduce(Kokkos::TeamVectorMDRange(team, 5, 4, 9), add, Kokkos::Sum<int>(sums[2]));
    for (const int sum : sums) EXPECT(sum == sum_below(180));

    int points = 0;
    parallel_reduce(
        Kokkos::TeamVectorMDRange(team, 2, 1, 3, 1, 2, 1, 2, 3),
        [](int, int, int, int, int, int, int, int, int& count) { ++count; }, points);
    EXPECT(points == 72);
  });
}
