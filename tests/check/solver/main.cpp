// solver CELLS [faults | survey]: a heat solver, with four faults of speed or with further loops.
#include <Kokkos_Core.hpp>
#include <string>
#include <utility>

using Field = Kokkos::View<double**>;
using Box = Kokkos::MDRangePolicy<Kokkos::Rank<2>>;
using Teams = Kokkos::TeamPolicy<>;

void diffuse(const Field& next, const Field& u, const Field& conductivity, bool crossed) {
  const int n = u.extent_int(0);
  Kokkos::parallel_for(
      "diffuse", Box({1, 1}, {n - 1, n - 1}), KOKKOS_LAMBDA(int first, int second) {
        const int i = crossed ? second : first;
        const int j = crossed ? first : second;
        const double around = u(i - 1, j) + u(i + 1, j) + u(i, j - 1) + u(i, j + 1);
        next(i, j) = u(i, j) + conductivity(i, j) * (around - 4 * u(i, j));
      });
}

// Only three of these could do better.
void other_loops(const Field& u, const Field& v) {
  const int n = u.extent_int(0);
  const Kokkos::View<double**, Kokkos::LayoutRight> right("right", n, n);
  Kokkos::parallel_for(
      "rows in threads", n, KOKKOS_LAMBDA(int j) {
        for (int i = 0; i < n; ++i) u(i, j) += 1;
      });
  for (const bool across : {true, false})
    Kokkos::parallel_for(
        across ? "lanes across" : "lanes along", Teams(n, 1, 32),
        KOKKOS_LAMBDA(const Teams::member_type& team) {
          const int line = team.league_rank();
          Kokkos::parallel_for(Kokkos::ThreadVectorRange(team, n),
                               [&](int k) { (across ? u(line, k) : u(k, line)) += 1; });
        });
  for (const bool across : {true, false})
    Kokkos::parallel_for(
        across ? "threads across" : "threads along", Teams(n, Kokkos::AUTO),
        KOKKOS_LAMBDA(const Teams::member_type& team) {
          const int line = team.league_rank();
          Kokkos::parallel_for(Kokkos::TeamThreadRange(team, n),
                               [&](int k) { (across ? u(line, k) : u(k, line)) += 1; });
        });
  Kokkos::parallel_for("edge", n, KOKKOS_LAMBDA(int j) { u(0, j) = u(1, j); });
  Kokkos::parallel_for(
      "transpose", Box({0, 0}, {n, n}), KOKKOS_LAMBDA(int i, int j) { v(i, j) = u(j, i); });
  Kokkos::parallel_for(
      "order follows layout", Box({0, 0}, {n, n}),
      KOKKOS_LAMBDA(int i, int j) { right(i, j) = 1; });
}

int main(int argc, char** argv) {
  const Kokkos::ScopeGuard kokkos(argc, argv);
  const int n = std::stoi(argv[1]);
  const std::string habit = argc > 2 ? argv[2] : "";
  const bool faults = habit == "faults";

  Field u("u", n, n);
  Field next("next", n, n);
  const Field conductivity("conductivity", n, n);
  const auto on_host = Kokkos::create_mirror_view(conductivity);
  Kokkos::deep_copy(on_host, 0.2);
  Kokkos::deep_copy(conductivity, on_host);
  Kokkos::deep_copy(u, 1.0);
  for (int step = 0; step < 50; ++step) {
    if (faults) {
      Kokkos::deep_copy(conductivity, on_host);
      next = Field("next", n, n);
    }
    diffuse(next, u, conductivity, faults);
    if (faults) Kokkos::fence();
    diffuse(u, next, conductivity, faults);
  }
  if (habit == "survey") other_loops(u, next);
}
