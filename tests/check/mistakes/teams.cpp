// Races between teams, between the threads of a team, and between vector lanes.
#include <Kokkos_Sort.hpp>

#include "cases.hpp"

namespace {

using Teams = Kokkos::TeamPolicy<>;
using Team = Teams::member_type;
using Scratch = Kokkos::View<double*, Device::scratch_memory_space, Kokkos::MemoryUnmanaged>;

Teams with_scratch(int teams) {
  return Teams(teams, Kokkos::AUTO).set_scratch_size(0, Kokkos::PerTeam(Scratch::shmem_size(n)));
}

}  // namespace

// Finds: race "team scratch" reverse *
MISTAKE(no_barrier_after_loading) {
  const Kokkos::View<double**> y("y", 3, n);
  Kokkos::parallel_for(
      "reverse", with_scratch(3), KOKKOS_LAMBDA(const Team& team) {
        const Scratch tile(team.team_scratch(0), n);
        Kokkos::parallel_for(Kokkos::TeamThreadRange(team, n), [&](int i) {
          tile(i) = i;  // <-
        });
        if (!wrong) team.team_barrier();
        Kokkos::parallel_for(Kokkos::TeamThreadRange(team, n), [&](int i) {
          y(team.league_rank(), i) = tile(n - 1 - i) + 1;  // <-
        });
      });
}

// Finds: race "team scratch" tiles *
MISTAKE(no_barrier_before_reloading) {
  const Kokkos::View<double**> y("y", 2, n);
  Kokkos::parallel_for(
      "tiles", with_scratch(2), KOKKOS_LAMBDA(const Team& team) {
        const Scratch tile(team.team_scratch(0), n);
        const int me = team.team_rank();
        for (int step = 0; step < 3; ++step) {
          tile(me) = me + step;  // <-
          team.team_barrier();
          y(team.league_rank(), me) += tile((me + 1) % team.team_size());  // <-
          if (!wrong) team.team_barrier();
        }
      });
}

// Finds: race row_sum rows (0)
MISTAKE(every_thread_adds_the_result) {
  const Reals x = ramp("x");
  const Reals row_sum("row_sum", 4);
  Kokkos::parallel_for(
      "rows", Teams(4, Kokkos::AUTO), KOKKOS_LAMBDA(const Team& team) {
        double sum = 0;
        Kokkos::parallel_reduce(
            Kokkos::TeamThreadRange(team, n), [&](int i, double& part) { part += x(i); }, sum);
        if (wrong)
          row_sum(team.league_rank()) += sum;  // <-
        else
          Kokkos::single(Kokkos::PerTeam(team), [&] { row_sum(team.league_rank()) += sum; });
      });
}

// Finds: race eighths every_eighth *
MISTAKE(iterations_a_stride_apart) {
  const Reals sums("eighths", n);
  Kokkos::parallel_for(
      "every_eighth", Teams(1, Kokkos::AUTO), KOKKOS_LAMBDA(const Team& team) {
        Kokkos::parallel_for(Kokkos::TeamThreadRange(team, 64), [&](int i) {
          sums(wrong ? i % 8 : team.team_rank()) += i;  // <-
        });
      });
}

// Finds: race pairs every_pair *
MISTAKE(neighbouring_iterations) {
  const Reals sums("pairs", n);
  Kokkos::parallel_for(
      "every_pair", Teams(1, Kokkos::AUTO), KOKKOS_LAMBDA(const Team& team) {
        Kokkos::parallel_for(Kokkos::TeamThreadRange(team, 64), [&](int i) {
          sums(wrong ? i / 2 : i) += i;  // <-
        });
      });
}

// Finds: race total sum_of_teams (0)
MISTAKE(teams_share_an_element) {
  const Reals total("total", 4);
  Kokkos::parallel_for(
      "sum_of_teams", Teams(4, Kokkos::AUTO), KOKKOS_LAMBDA(const Team& team) {
        team.team_barrier();
        Kokkos::single(Kokkos::PerTeam(team), [&] {
          total(wrong ? 0 : team.league_rank()) += 1;  // <-
        });
      });
}

// Finds: race dot lanes_add (0)
MISTAKE(lanes_share_an_element) {
  const Reals x = ramp("x");
  const Reals dot("dot", 4);
  Kokkos::parallel_for(
      "lanes_add", Teams(4, 1, 8), KOKKOS_LAMBDA(const Team& team) {
        Kokkos::parallel_for(Kokkos::ThreadVectorRange(team, n), [&](int i) {
          if (wrong)
            dot(team.league_rank()) += x(i);  // <-
          else
            Kokkos::atomic_add(&dot(team.league_rank()), x(i));
        });
      });
}

// Finds: race line lanes_shift *
MISTAKE(a_lane_reads_its_neighbour) {
  const Reals line = ramp("line");
  const Reals other = ramp("other");
  Kokkos::parallel_for(
      "lanes_shift", Teams(1, 1, 8), KOKKOS_LAMBDA(const Team& team) {
        Kokkos::parallel_for(Kokkos::ThreadVectorRange(team, 1, n), [&](int i) {
          line(i) = (wrong ? line : other)(i - 1);  // <-
        });
        Kokkos::parallel_for(Kokkos::ThreadVectorRange(team, n),
                             [&](int i) { other(i) = line(n - 1 - i); });
      });
}

// Finds: race visits count_once (0)
MISTAKE(every_lane_counts) {
  const Ints visits("visits", 1);
  Kokkos::parallel_for(
      "count_once", Teams(2, 2, 8), KOKKOS_LAMBDA(const Team& team) {
        if (wrong)
          Kokkos::atomic_add(&visits(0), 1);  // <-
        else
          Kokkos::single(Kokkos::PerThread(team), [&] { Kokkos::atomic_add(&visits(0), 1); });
      });
}

// Finds: uninitialised "team scratch" accumulate *
MISTAKE(scratch_not_cleared) {
  Kokkos::parallel_for(
      "accumulate", with_scratch(2), KOKKOS_LAMBDA(const Team& team) {
        const Scratch sums(team.team_scratch(0), n);
        if (!wrong || team.league_rank() == 0) sums(team.team_rank()) = 0;
        Kokkos::atomic_add(&sums(team.team_rank()), 1.0);  // <-
      });
}

// Finds: barrier - parting -
MISTAKE(barrier_in_a_branch) {
  Kokkos::parallel_for(
      "parting", Teams(2, Kokkos::AUTO), KOKKOS_LAMBDA(const Team& team) {
        if (wrong && team.team_rank() == 0) return;
        team.team_barrier();  // <-
      });
}

NO_MISTAKE(threads_keep_to_their_own) {
  const Kokkos::View<double**> a("a", 3, n);
  const Reals result("result", 3);
  Kokkos::parallel_for(
      Teams(3, Kokkos::AUTO), KOKKOS_LAMBDA(const Team& team) {
        const int row = team.league_rank();
        const auto range = Kokkos::TeamThreadRange(team, n);
        Kokkos::parallel_for(range, [&](int i) { a(row, i) = i; });
        double sum = 0;
        Kokkos::parallel_reduce(range, [&](int i, double& part) { part += a(row, i); }, sum);
        result(row) = sum;
        Kokkos::parallel_scan(range, [&](int i, double& before, bool is_final) {
          const double mine = a(row, i);
          if (is_final) a(row, i) = before / result(row);
          before += mine;
        });
      });
}

NO_MISTAKE(a_nested_sort) {
  const Reals x = ramp("x");
  Kokkos::parallel_for(
      Teams(1, 4, 8), KOKKOS_LAMBDA(const Team& team) {
        Kokkos::Experimental::sort_team(team, x, [](double a, double b) { return a > b; });
      });
}

NO_MISTAKE(scratch_of_each_thread) {
  const Kokkos::View<double**> y("y", 2, n);
  const auto teams =
      Teams(2, Kokkos::AUTO, 4).set_scratch_size(1, Kokkos::PerThread(Scratch::shmem_size(8)));
  Kokkos::parallel_for(
      teams, KOKKOS_LAMBDA(const Team& team) {
        const Scratch mine(team.thread_scratch(1), 8);
        Kokkos::parallel_for(Kokkos::TeamThreadRange(team, n), [&](int i) {
          Kokkos::parallel_for(Kokkos::ThreadVectorRange(team, 8), [&](int k) { mine(k) = i * k; });
          y(team.league_rank(), i) = mine(7) - mine(1);
        });
      });
}
