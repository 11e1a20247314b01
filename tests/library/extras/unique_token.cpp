// No two threads hold one token at the same time, whoever they are and however few the tokens.
#include "support/kokkos.hpp"

#include <algorithm>
#include <thread>

namespace {

using Kokkos::Experimental::AcquireTeamUniqueToken;
using Kokkos::Experimental::AcquireUniqueToken;
using Kokkos::Experimental::UniqueToken;
using Scope = Kokkos::Experimental::UniqueTokenScope;

constexpr int uses = 20000;

// Adds 1 to the count of each token that is taken. The addition is not atomic, so two holders of
// one token lose some.
template <class Space, Scope Unique>
struct CountUses {
  UniqueToken<Space, Unique> tokens;
  Kokkos::View<int*, Space> counts;

  KOKKOS_FUNCTION void operator()(int /*i*/) const {
    const AcquireUniqueToken<Space, Unique> token(tokens);
    if (token.value() < 0 || token.value() >= tokens.size()) return;
    Kokkos::atomic_store(&counts(token.value()), Kokkos::atomic_load(&counts(token.value())) + 1);
  }
};

template <class Counts>
int total_of(const Counts& counts) {
  const auto host = Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), counts);
  int total = 0;
  for (std::size_t i = 0; i < host.size(); ++i) total += host(i);
  return total;
}

template <class Space, Scope Unique>
int uses_counted(const Space& space, const UniqueToken<Space, Unique>& tokens) {
  const Kokkos::View<int*, Space> counts("counts", tokens.size());
  Kokkos::parallel_for(Kokkos::RangePolicy<Space>(space, 0, uses),
                       CountUses<Space, Unique>{tokens, counts});
  return total_of(counts);
}

}  // namespace

TEST_ON_EACH_SPACE("A token has one holder") {
  const TestType space;
  const UniqueToken<TestType> one_each;
  CHECK(one_each.size() == space.concurrency());
  CHECK(uses_counted(space, one_each) == uses);
  CHECK(uses_counted(space, UniqueToken<TestType, Scope::Global>()) == uses);

  // A warp needs a token for each of its lanes.
  const bool on_host = Kokkos::SpaceAccessibility<TestType, Kokkos::HostSpace>::accessible;
  const UniqueToken<TestType> few(on_host ? 1 : 70, space);
  CHECK(few.size() == (on_host ? 1 : 70));
  CHECK(uses_counted(space, few) == uses);

  const TestType part = Kokkos::Experimental::partition_space(space, 1, 1)[1];
  CHECK(UniqueToken<TestType>(part).size() == part.impl_thread_pool_size());
  CHECK(uses_counted(part, UniqueToken<TestType>(part)) == uses);
}

TEST_ON_EACH_SPACE("Global tokens are unique across instances, objects and host threads") {
  const Kokkos::View<int*, TestType> counts("counts",
                                            UniqueToken<TestType, Scope::Global>().size());
  const auto parts = Kokkos::Experimental::partition_space(TestType(), 1, 1, 1);
  const auto count_on = [&](const TestType& part) {
    Kokkos::parallel_for(Kokkos::RangePolicy<TestType>(part, 0, uses),
                         CountUses<TestType, Scope::Global>{part, counts});
  };
  std::thread first(count_on, parts[0]);
  std::thread second(count_on, parts[1]);
  count_on(parts[2]);
  first.join();
  second.join();
  CHECK(total_of(counts) == 3 * uses);
}

TEST_ON_EACH_SPACE("A team shares one token, and its threads can each hold one across a barrier") {
  using Policy = Kokkos::TeamPolicy<TestType>;
  constexpr int teams = 500;
  const int team_size = std::min(2, TestType().concurrency());
  const UniqueToken<TestType> of_teams(std::min(100, TestType().concurrency() / team_size));
  const UniqueToken<TestType> of_threads;
  const Kokkos::View<int*, TestType> team_in("team", of_teams.size());
  const Kokkos::View<int*, TestType> thread_in("thread", of_threads.size());
  Policy policy(teams, team_size);
  policy.set_scratch_size(0, Kokkos::PerTeam(AcquireTeamUniqueToken<Policy>::shmem_size()));
  int right = 0;
  Kokkos::parallel_reduce(
      policy,
      KOKKOS_LAMBDA(const typename Policy::member_type& team, int& sum) {
        const AcquireTeamUniqueToken<Policy> ours(of_teams, team);
        const AcquireUniqueToken<TestType> mine(of_threads);
        const int me = team.league_rank() * team_size + team.team_rank();
        if (team.team_rank() == 0) team_in(ours.value()) = team.league_rank();
        thread_in(mine.value()) = me;
        team.team_barrier();
        if (team_in(ours.value()) == team.league_rank() && thread_in(mine.value()) == me) ++sum;
      },
      right);
  CHECK(right == teams * team_size);
}

TEST_CASE("A host thread gets its own token again, but not from a UniqueToken with a size") {
  const UniqueToken<Kokkos::Serial, Scope::Global> first;
  const UniqueToken<Kokkos::Serial, Scope::Global> second;
  {
    const AcquireUniqueToken outer(first);
    const AcquireUniqueToken inner(second);
    CHECK(outer.value() == inner.value());
  }
  REQUIRE_ABORTS_WITH(first.release(0), "token 0 was released, but nothing holds it");

  const UniqueToken<Kokkos::Serial> two(2);
  const AcquireUniqueToken one(two);
  const AcquireUniqueToken other(two);
  CHECK(one.value() + other.value() == 1);
  REQUIRE_ABORTS_WITH(two.acquire(), "holds all 2");
  REQUIRE_ABORTS_WITH(UniqueToken<Kokkos::Serial>(0), "at least one token, not 0");
}

TEST_ON_EACH_SPACE("Unrelated UniqueTokens do not wait for each other") {
  if constexpr (Kokkos::SpaceAccessibility<TestType, Kokkos::HostSpace>::accessible) {
    // Each thread of the chain holds a token until the last has one: more than a table has.
    const auto hold = [](const auto& self, int threads) -> int {
      const UniqueToken<TestType> own;
      const AcquireUniqueToken<TestType> token(own);
      int others = 0;
      if (threads > 1) std::thread([&] { others = self(self, threads - 1); }).join();
      return others + 1;
    };
    const int threads = TestType().concurrency() + 1;
    CHECK(hold(hold, threads) == threads);
  }
  const UniqueToken<TestType> first;
  const UniqueToken<TestType> second;
  CHECK(uses_counted(TestType(), first) + uses_counted(TestType(), second) == 2 * uses);
}

TEST_CASE("UniqueTokens that the threads of a host kernel make for themselves agree") {
  using Host = Kokkos::DefaultHostExecutionSpace;
  const int threads = Host().concurrency();
  const Kokkos::View<int*, Host> holders("holders", threads);
  Kokkos::parallel_for(Kokkos::TeamPolicy<Host>(1, threads), [=](const auto& team) {
    const AcquireUniqueToken<Host> token{UniqueToken<Host>()};
    Kokkos::atomic_inc(&holders(token.value()));
    team.team_barrier();
  });
  CHECK(std::count(holders.data(), holders.data() + threads, 1) == threads);
}
