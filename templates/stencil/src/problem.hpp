// The problem: u_t = u_xx + u_yy on the unit square, with u = 0 on its edges.
#pragma once

#include <Kokkos_Core.hpp>
#include <cmath>

inline constexpr double end_time = 0.0125;

// Two modes that decay at the same rate. Their sum has no symmetry, so a swapped index shows.
KOKKOS_INLINE_FUNCTION double exact_solution(double x, double y, double time) {
  using Kokkos::sin;
  constexpr double pi = Kokkos::numbers::pi;
  const double shape = sin(pi * x) * sin(2 * pi * y) + 0.5 * sin(2 * pi * x) * sin(pi * y);
  return Kokkos::exp(-5 * pi * pi * time) * shape;
}

// The steps that reach end_time on `cells` by `cells` squares of side h. An explicit step is stable
// only while dt <= h^2 / 4, so half the spacing takes four times the steps.
inline int step_count(int cells) {
  constexpr double longest_step = 0.2;  // in units of h^2
  return static_cast<int>(std::ceil(end_time * cells * cells / longest_step));
}
