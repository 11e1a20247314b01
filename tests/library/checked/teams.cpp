// Teams of a GPU's sizes on Checked, and the mistakes in them that it shows.
#include <cmath>

#include "support/kokkos.hpp"

namespace {

using Policy = Kokkos::TeamPolicy<>;
using Member = Policy::member_type;
using Scratch = Kokkos::View<double*, Kokkos::DefaultExecutionSpace::scratch_memory_space>;

Policy with_scratch(Policy policy, int level, int doubles) {
  return policy.set_scratch_size(level, Kokkos::PerTeam(Scratch::shmem_size(doubles)));
}

// The number of threads for which `holds(member)` is true.
template <class Holds>
int count_threads(const Policy& policy, const Holds& holds) {
  int count = 0;
  Kokkos::parallel_reduce(
      "count", policy, [=](const Member& team, int& part) { part += holds(team); }, count);
  return count;
}

struct AsksForOneMiB {
  void operator()(const Member&) const {}
  std::size_t team_shmem_size(int /*team_size*/) const { return 1 << 20; }
};

}  // namespace

TEST_CASE("teams on Checked can have any size that a GPU's can") {
  const int size = GENERATE(1, 2, 33, 128, 1024);
  const auto cooperates = [size](const Member& team) {
    const int rank = team.team_rank();
    const Scratch ranks(team.team_scratch(0), size);
    ranks(rank) = rank;
    team.team_barrier();
    int sum = 0;
    Kokkos::parallel_reduce(
        Kokkos::TeamThreadRange(team, 2000), [](int i, int& part) { part += i; }, sum);
    int last = rank;
    team.team_broadcast(last, size - 1);
    return team.team_scan(1) == rank && ranks((rank + 1) % size) == (rank + 1) % size &&
           sum == 1999000 && last == size - 1;
  };
  CHECK(count_threads(with_scratch(Policy(3, size), 0, size), cooperates) == 3 * size);
}

TEST_CASE("Checked refuses a team that no GPU can run") {
  const auto idle = [](const Member&) {};
  CHECK(Policy(1, 1).team_size_max(idle, Kokkos::ParallelForTag()) == 1024);
  REQUIRE_THROWS_CONTAINING(Kokkos::parallel_for("wide", Policy(1, 1025), idle),
                            R"("wide" asks for teams of 1025 threads)");
  REQUIRE_THROWS_CONTAINING(Kokkos::parallel_for(with_scratch(Policy(1, 1), 0, 1 << 15), idle),
                            "bytes of level 0 scratch");
  REQUIRE_THROWS_CONTAINING(Kokkos::parallel_for(Policy(1, 1024, 32), idle),
                            "1024 threads with 32 vector lanes");
  CHECK(Policy(1, 1, 32).team_size_max(idle, Kokkos::ParallelForTag()) == 32);

  const Policy each_32_kib = Policy(1, 32).set_scratch_size(0, Kokkos::PerThread(32 << 10));
  REQUIRE_THROWS_CONTAINING(Kokkos::parallel_for(each_32_kib, idle), "bytes of level 0 scratch");
  CHECK(each_32_kib.team_size_max(idle, Kokkos::ParallelForTag()) == 7);
  REQUIRE_THROWS_CONTAINING(Kokkos::parallel_for(Policy(1, 1), AsksForOneMiB()),
                            "bytes of level 0 scratch");
}

TEST_CASE("Checked refuses a fence inside a kernel") {
  REQUIRE_ABORTS_WITH(Kokkos::parallel_for("waits", 1, [](int) { Kokkos::fence("inner"); }),
                      R"("waits" on Checked tried to wait at the fence "inner")");
}

TEST_CASE("each team's scratch starts as poison, and ends where the request does") {
  const int level = GENERATE(0, 1);
  const auto poisoned = [level](const Member& team) {
    const Scratch scratch(team.team_scratch(level), 8);
    const bool fresh = std::isnan(scratch(7));
    scratch(7) = 1;
    return fresh;
  };
  CHECK(count_threads(with_scratch(Policy(5, 1), level, 8), poisoned) == 5);
  REQUIRE_ABORTS_WITH(count_threads(with_scratch(Policy(5, 1), level, 2), poisoned),
                      R"(set_scratch_size asked for. This happened in kernel "count" on Checked)");
}

TEST_CASE("a missing barrier shows on Checked, whichever thread writes") {
  const int writer = GENERATE(0, 1, 2, 3);
  const auto stale_reads = [writer](bool barrier) {
    return count_threads(with_scratch(Policy(2, Kokkos::AUTO), 0, 1), [=](const Member& team) {
      const Scratch shared(team.team_scratch(0), 1);
      if (team.team_rank() == writer) shared(0) = 1;
      if (barrier) team.team_barrier();
      return shared(0) != 1;
    });
  };
  CHECK(stale_reads(false) > 0);
  CHECK(stale_reads(true) == 0);
}

TEST_CASE("Checked stops a team whose threads do not all meet") {
  const auto leaves = [](const Member& team) {
    if (team.team_rank() > 0) team.team_barrier();
  };
  const auto scans_alone = [](const Member& team) {
    if (team.team_rank() == 0) team.team_scan(1);
    team.team_barrier();
  };
  REQUIRE_ABORTS_WITH(Kokkos::parallel_for("leave", Policy(1, 8), leaves),
                      R"(kernel "leave" on Checked, the threads of team 0 have parted: 7 at a )"
                      "barrier, 0 at a reduction, scan or broadcast, and 1 finished");
  REQUIRE_ABORTS_WITH(Kokkos::parallel_for(Policy(1, 8), scans_alone), "7 at a barrier, 1 at a");
}
