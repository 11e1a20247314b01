// Team kernels: ranks, collective operations, scratch memory and the limits on their sizes.
#include "in_teams.hpp"

using Kokkos::PerTeam;
using Kokkos::PerThread;
using Kokkos::single;
using Kokkos::TeamPolicy;
using samples::sum_below;
using std::int64_t;

namespace {

using Triple = samples::Counters<int, 3>;

struct Tag {};

template <class Space>
struct Attendance {
  KOKKOS_FUNCTION void operator()(Tag, const Member<Space>& team) const {
    single(PerThread(team),
           [&] { Kokkos::atomic_add(&ranks(team.league_rank()), team.team_rank() + 1); });
    single(PerTeam(team), [&] {
      Kokkos::atomic_add(&ranks(team.league_rank()),
                         team.league_size() - static_cast<int>(sum_below(team.team_size() + 1)));
    });
  }

  Kokkos::View<int*, Space> ranks;
};

template <class Policy>
bool all_attend(const Policy& policy) {
  using Space = typename Policy::execution_space;
  const Attendance<Space> functor{Kokkos::View<int*, Space>("ranks", policy.league_size())};
  Kokkos::parallel_for(policy, functor);
  return support::all_equal(functor.ranks, policy.league_size());
}

// Takes `parts` Views of `count` ints from one level, and counts the teams in which all work.
template <class Space>
struct UseScratch {
  KOKKOS_FUNCTION void operator()(const Member<Space>& team, int& working) const {
    int wrong = 0;
    for (int part = 0; part < parts; ++part) {
      const Scratch<int, Space> ints(team.team_scratch(level), count);
      if (ints.data() == nullptr) return;
      Kokkos::parallel_for(Kokkos::TeamVectorRange(team, count),
                           [&](int i) { ints(i) = team.league_rank() + i; });
      team.team_barrier();
      int here = 0;
      Kokkos::parallel_reduce(
          Kokkos::TeamVectorRange(team, count),
          [&](int i, int& sum) {
            sum += ints(count - 1 - i) != team.league_rank() + count - 1 - i;
          },
          here);
      wrong += here;
    }
    single(PerTeam(team), [&] { working += wrong == 0; });
  }

  int level, parts, count;
};

template <class Space>
bool fits(int level, std::size_t bytes, int parts, int count) {
  int working = 0;
  Kokkos::parallel_reduce(
      TeamPolicy<Space>(9, Kokkos::AUTO).set_scratch_size(level, PerTeam(bytes)),
      UseScratch<Space>{level, parts, count}, working);
  return working == 9;
}

template <class Space>
struct AsksForScratch : UseScratch<Space> {
  std::size_t team_shmem_size(int /*threads*/) const {
    return Scratch<int, Space>::shmem_size(this->count);
  }
};

}  // namespace

template <>
struct Kokkos::reduction_identity<Triple> {
  KOKKOS_FUNCTION static Triple sum() { return {}; }
};

TEST_ON_EACH_SPACE("each thread of each team runs once") {
  using Static = TeamPolicy<TestType, Tag>;
  using Dynamic = TeamPolicy<TestType, Tag, Kokkos::Schedule<Kokkos::Dynamic>>;
  using Bounded = TeamPolicy<TestType, Tag, Kokkos::LaunchBounds<48>>;
  const Attendance<TestType> functor;
  const int most = Static(1, 1).team_size_max(functor, Kokkos::ParallelForTag());
  const int bounded = Bounded(1, 1, 2).team_size_max(functor, Kokkos::ParallelForTag());
  for (const int league : {0, 1, 101}) {
    CAPTURE(league);
    CHECK(all_attend(Static(league, most)));
    CHECK(all_attend(Static(league, Kokkos::AUTO, Static::vector_length_max())));
    CHECK(all_attend(Static(league, 1, Kokkos::AUTO)));
    CHECK(all_attend(Dynamic(league, Kokkos::min(most, 2)).set_chunk_size(3)));
    CHECK(all_attend(Bounded(league, bounded, 2)));
    CHECK(all_attend(Bounded(league, Kokkos::AUTO)));
  }
  CHECK(all_attend(Dynamic(200'000, Kokkos::AUTO, Kokkos::AUTO)));
}

TEST_ON_EACH_SPACE("a reduction over teams counts each thread once, whatever its lanes") {
  const auto body = KOKKOS_LAMBDA(const Member<TestType>& team, int64_t& sum) {
    sum += team.league_rank() * team.team_size() + team.team_rank();
  };
  for (const int lanes : {1, 4, 32}) {
    const TeamPolicy<TestType> probe(1, 1, lanes);
    const int most = probe.team_size_max(body, Kokkos::ParallelReduceTag());
    const int best = probe.team_size_recommended(body, Kokkos::ParallelReduceTag());
    CHECK((1 <= best && best <= most));
    for (const int threads : {1, Kokkos::min(most, 5), best, most}) {
      CAPTURE(lanes, threads);
      int64_t sum = 0;
      Kokkos::parallel_reduce(TeamPolicy<TestType>(1001, threads, lanes), body, sum);
      CHECK(sum == sum_below(1001L * threads));
    }
    int64_t sum = 0;
    const Kokkos::Sum<int64_t> reducer(sum);
    const int with_reducer = probe.team_size_max(body, reducer, Kokkos::ParallelReduceTag());
    Kokkos::parallel_reduce(
        TeamPolicy<TestType, Kokkos::Schedule<Kokkos::Dynamic>>(50, with_reducer, lanes), body,
        reducer);
    CHECK(sum == sum_below(50L * with_reducer));
  }
}

TEST_ON_EACH_SPACE("single and team_broadcast hand a value to everyone") {
  check_in_teams<TestType>(KOKKOS_LAMBDA(const Member<TestType>& team, int& failed) {
    const int rank = team.team_rank();
    const int last = team.team_size() - 1;
    int of_team = -1;
    single(PerTeam(team), [&](int& value) { value = team.league_rank() + 5; }, of_team);
    EXPECT(of_team == team.league_rank() + 5);
    double of_thread = -1;
    single(PerThread(team), [&](double& value) { value = rank + 0.5; }, of_thread);
    EXPECT(of_thread == rank + 0.5);

    auto small = static_cast<char>(rank % 100);
    team.team_broadcast(small, last);
    EXPECT(small == last % 100);
    samples::Counters<int, 70> large;
    large.at[0] = large.at[69] = rank;
    team.team_broadcast(large, last / 2);
    EXPECT(large.at[0] == last / 2 && large.at[69] == last / 2);
    int doubled = rank + 1;
    team.team_broadcast([](int& value) { value *= 2; }, doubled, last);
    EXPECT(doubled == 2 * (last + 1));
  });
}

TEST_ON_EACH_SPACE("collective operations need no barrier between them") {
  check_in_teams<TestType>(KOKKOS_LAMBDA(const Member<TestType>& team, int& failed) {
    const int rank = team.team_rank();
    const int size = team.team_size();
    for (int round = 0; round < 3; ++round) {
      Triple first{{1, rank, round}};
      Triple second{{round, 2, -rank}};
      int most = -1 - rank;
      team.team_reduce(Kokkos::Sum<Triple>(first));
      team.team_reduce(Kokkos::Sum<Triple>(second));
      const int64_t before = team.team_scan(int64_t{rank} + round);
      team.team_reduce(Kokkos::Max<int>(most));
      EXPECT(first.at[0] == size && first.at[1] == sum_below(size) && first.at[2] == round * size);
      EXPECT(second.at[0] == round * size && second.at[2] == -sum_below(size));
      EXPECT(before == sum_below(rank) + int64_t{rank} * round);
      EXPECT(most == -1);
    }
  });
}

TEST_ON_EACH_SPACE("team_scan deals out places from a shared counter") {
  const Kokkos::View<int, TestType> next("next");
  const Kokkos::View<int*, TestType> taken("taken", 50 * 7);
  const auto body = KOKKOS_LAMBDA(const Member<TestType>& team) {
    const int place = team.team_scan(1, next.data());
    single(PerThread(team), [&] { Kokkos::atomic_inc(&taken(place)); });
  };
  const int threads =
      Kokkos::min(7, TeamPolicy<TestType>(1, 1, 4).team_size_max(body, Kokkos::ParallelForTag()));
  Kokkos::parallel_for(TeamPolicy<TestType>(50, threads, 4), body);
  CHECK(support::value_of(next) == 50 * threads);
  CHECK(support::first_mismatch(taken, [&](int64_t i) { return i < 50L * threads ? 1 : 0; }) == -1);
}

TEST_ON_EACH_SPACE("scratch memory is shared by a team, or private to a thread, at each level") {
  check_in_teams<TestType>(KOKKOS_LAMBDA(const Member<TestType>& team, int& failed) {
    const int rank = team.team_rank();
    const int next = (rank + 1) % team.team_size();
    Scratch<int, TestType> shared[2], own[2];
    for (int level = 0; level < 2; ++level) {
      shared[level] =
          Scratch<int, TestType>(team.team_scratch(level), scratch_per_team / sizeof(int));
      own[level] =
          Scratch<int, TestType>(team.thread_scratch(level), scratch_per_thread / sizeof(int));
    }
    for (int round = 0; round < 3; ++round) {
      const int mark = 10'000 * team.league_rank() + round;
      for (int level = 0; level < 2; ++level) {
        single(PerThread(team), [&] { shared[level](rank) = mark + rank + level; });
        Kokkos::parallel_for(Kokkos::ThreadVectorRange(team, 4),
                             [&](int i) { own[level](i) = -mark - 8 * rank - 4 * level - i; });
      }
      team.team_barrier();
      for (int level = 0; level < 2; ++level) {
        EXPECT(shared[level](next) == mark + next + level);
        for (int i = 0; i < 4; ++i) EXPECT(own[level](i) == -mark - 8 * rank - 4 * level - i);
      }
      team.team_barrier();
    }
    EXPECT(team.team_shmem().get_shmem(scratch_per_team) == nullptr);
  });
}

TEST_ON_EACH_SPACE("all the scratch memory that was asked for can be used") {
  for (const int level : {0, 1}) {
    CAPTURE(level);
    CHECK(fits<TestType>(level, 4, 1, 1));
    CHECK(fits<TestType>(level, 16'380, 2, 2047));
    CHECK(fits<TestType>(level, 3 * Scratch<int, TestType>::shmem_size(5), 3, 5));
    CHECK_FALSE(fits<TestType>(level, 4, 1, 1000));
  }
  CHECK_FALSE(fits<TestType>(1, 1024, 1, 273));
  const int most = TeamPolicy<TestType>::scratch_size_max(0);
  CHECK(fits<TestType>(0, most, 1, most / 4));
  CHECK(fits<TestType>(1, 1 << 20, 1, 1 << 18));
#ifdef KOKKOS_ENABLE_CUDA
  if (Kokkos::Cuda().cuda_device_prop().sharedMemPerBlockOptin > 210 << 10)
    CHECK(fits<TestType>(0, 200 << 10, 1, 50 << 10));
#endif

  int working = 0;
  Kokkos::parallel_reduce(TeamPolicy<TestType>(9, Kokkos::AUTO),
                          AsksForScratch<TestType>{{0, 1, 1000}}, working);
  CHECK(working == 9);
}

// An instance's workspace only grows, so on one that has been used a shortfall may not show.
TEST_ON_EACH_SPACE("a new instance has level 1 scratch for each team that runs") {
  constexpr int count = support::is_gpu<TestType> ? 16 << 20 : 1 << 16;
  const TestType instance = Kokkos::Experimental::partition_space(TestType(), 1)[0];
  int working = 0;
  Kokkos::parallel_reduce(TeamPolicy<TestType>(instance, 2, Kokkos::AUTO)
                              .set_scratch_size(1, PerTeam(count * sizeof(int))),
                          UseScratch<TestType>{1, 1, count}, working);
  CHECK(working == 2);
}

TEST_ON_EACH_SPACE("a team that the hardware cannot hold is refused, and the next kernel runs") {
  using Policy = TeamPolicy<TestType, Tag>;
  const Attendance<TestType> functor;
  REQUIRE_THROWS_CONTAINING(Kokkos::parallel_for("crowd", Policy(1, 100'000), functor), "crowd");
  REQUIRE_THROWS_CONTAINING(
      Kokkos::parallel_for("greedy", Policy(1, 1).set_scratch_size(0, PerTeam(1UL << 60)), functor),
      "scratch");
  CHECK(all_attend(Policy(4, 1)));
}
