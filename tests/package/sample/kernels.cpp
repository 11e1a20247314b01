// One kernel of each kind, on the default execution space.
#include "kernels.hpp"

#include <Kokkos_Core.hpp>
#include <string_view>

// CMake doubles a dollar sign in compile_commands.json, which clang-tidy reads.
#if defined(AWKWARD_TEXT) && !defined(__clang_analyzer__)
static_assert(std::string_view(AWKWARD_TEXT) == R"(it's "a, b" $HOME `x` \)",
              "a define was changed on its way to the compiler");
#endif

#ifdef COMPLEX_ALIGNMENT
static_assert(alignof(Kokkos::complex<double>) == COMPLEX_ALIGNMENT);
#endif

bool kernels_are_right() {
  const Kokkos::ScopeGuard guard;
  constexpr int side = 20;

  const Kokkos::View<int**> grid("grid", side, side);
  Kokkos::parallel_for(
      "fill", Kokkos::MDRangePolicy<Kokkos::Rank<2>>({0, 0}, {side, side}),
      KOKKOS_LAMBDA(int row, int column) { grid(row, column) = row; });

  using Member = Kokkos::TeamPolicy<>::member_type;
  const Kokkos::View<int*> sums("sums", side);
  Kokkos::parallel_for(
      "rows", Kokkos::TeamPolicy<>(side, Kokkos::AUTO), KOKKOS_LAMBDA(const Member& team) {
        const int row = team.league_rank();
        int sum = 0;
        Kokkos::parallel_reduce(
            Kokkos::TeamThreadRange(team, side),
            [&](int column, int& partial) { partial += grid(row, column); }, sum);
        Kokkos::single(Kokkos::PerTeam(team), [&] { sums(row) = sum; });
      });

  int total = 0;
  Kokkos::parallel_reduce(
      "total", side, KOKKOS_LAMBDA(int row, int& partial) { partial += sums(row); }, total);

  Kokkos::parallel_scan(
      "running total", side, KOKKOS_LAMBDA(int row, int& partial, bool is_final) {
        partial += sums(row);
        if (is_final) sums(row) = partial;
      });
  const auto running = Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), sums);

  constexpr int expected = side * (side * (side - 1) / 2);
  return total == expected && running(side - 1) == expected;
}
