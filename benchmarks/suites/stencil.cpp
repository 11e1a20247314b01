// The stencil suite: the Laplacian of a square and of a cube, each written three ways in Kokkos,
// and a loop over four dimensions.
#include <Kokkos_Core.hpp>

#include <cstdint>
#include <type_traits>
#include <vector>

#include "harness/arrays.hpp"
#include "harness/sizing.hpp"
#include "plain/plain.hpp"
#include "suites/suites.hpp"

namespace bench {
namespace {

using Square = Kokkos::View<double**>;
using Cube = Kokkos::View<double***>;
using Team = Kokkos::TeamPolicy<>::member_type;

constexpr bool first_index_is_fastest = std::is_same_v<Square::array_layout, Kokkos::LayoutLeft>;

// A row is a line of interior points that are adjacent in memory. The flat and team variants
// follow rows, as a portable program must for its accesses to vectorise and coalesce.
struct FivePoint {
  static constexpr int rank = 2;
  Square out;
  Square in;
  int inner;

  int rows() const { return inner; }
  auto interior() const {
    return Kokkos::MDRangePolicy<Kokkos::Rank<2>>({1, 1}, {inner + 1, inner + 1});
  }

  KOKKOS_FUNCTION void operator()(int i, int j) const {
    out(i, j) = in(i - 1, j) + in(i + 1, j) + in(i, j - 1) + in(i, j + 1) - 4 * in(i, j);
  }

  KOKKOS_FUNCTION void in_row(int row, int column) const {
    if constexpr (first_index_is_fastest) {
      (*this)(1 + column, 1 + row);
    } else {
      (*this)(1 + row, 1 + column);
    }
  }
};

struct SevenPoint {
  static constexpr int rank = 3;
  Cube out;
  Cube in;
  int inner;

  int rows() const { return inner * inner; }
  auto interior() const {
    return Kokkos::MDRangePolicy<Kokkos::Rank<3>>({1, 1, 1}, {inner + 1, inner + 1, inner + 1});
  }

  KOKKOS_FUNCTION void operator()(int i, int j, int k) const {
    out(i, j, k) = in(i - 1, j, k) + in(i + 1, j, k) + in(i, j - 1, k) + in(i, j + 1, k) +
                   in(i, j, k - 1) + in(i, j, k + 1) - 6 * in(i, j, k);
  }

  KOKKOS_FUNCTION void in_row(int row, int column) const {
    if constexpr (first_index_is_fastest) {
      (*this)(1 + column, 1 + row % inner, 1 + row / inner);
    } else {
      (*this)(1 + row / inner, 1 + row % inner, 1 + column);
    }
  }
};

template <class Stencil>
void run_flat(const Stencil& stencil) {
  Kokkos::parallel_for(
      "stencil flat", stencil.rows() * stencil.inner,
      KOKKOS_LAMBDA(int point) { stencil.in_row(point / stencil.inner, point % stencil.inner); });
}

template <class Stencil>
void run_mdrange(const Stencil& stencil) {
  Kokkos::parallel_for("stencil mdrange", stencil.interior(), stencil);
}

template <class Stencil>
void run_teams(const Stencil& stencil) {
  Kokkos::parallel_for(
      "stencil teams", Kokkos::TeamPolicy<>(stencil.rows(), Kokkos::AUTO),
      KOKKOS_LAMBDA(const Team& team) {
        const int row = team.league_rank();
        Kokkos::parallel_for(Kokkos::TeamVectorRange(team, stencil.inner),
                             [&](int column) { stencil.in_row(row, column); });
      });
}

// The grid and the stencil look the same along every axis, so the twins and the check work on
// offsets and need not know the layout.
std::vector<Kernel> twin(const FivePoint& stencil) {
  double* const out = stencil.out.data();
  const double* const in = stencil.in.data();
  const int side = stencil.inner + 2;
  return plain::interior_kernels<2>(
      side, PLAIN_LAMBDA(int at) {
        const double* const p = in + at;
        out[at] = p[-1] + p[1] + p[-side] + p[side] - 4 * p[0];
      });
}

std::vector<Kernel> twin(const SevenPoint& stencil) {
  double* const out = stencil.out.data();
  const double* const in = stencil.in.data();
  const int side = stencil.inner + 2;
  const int plane = side * side;
  return plain::interior_kernels<3>(
      side, PLAIN_LAMBDA(int at) {
        const double* const p = in + at;
        out[at] = p[-1] + p[1] + p[-side] + p[side] + p[-plane] + p[plane] - 6 * p[0];
      });
}

// The result, from the input's formula and not from its array. The faces keep their poison.
template <int Rank>
struct LaplacianOfNoise {
  int side;

  PLAIN_FUNCTION int operator()(int at) const {
    const Noise noise;
    int total = 0;
    for (int axis = 0, step = 1; axis < Rank; ++axis, step *= side) {
      const int index = at / step % side;
      if (index == 0 || index == side - 1) return poison;
      total += noise(at - step) + noise(at + step) - 2 * noise(at);
    }
    return total;
  }
};

template <class Stencil>
Case stencil_case(const char* name, const Stencil& stencil) {
  const int side = stencil.inner + 2;
  fill(stencil.in, Noise{});
  fill(stencil.out, Poison{});
  return {.name = name,
          .precision = precision_name<double>(),
          .extents = std::vector<int>(Stencil::rank, side),
          .bytes = 2 * sizeof(double) * stencil.rows() * stencil.inner,
          .variants = {variant("flat", [=] { run_flat(stencil); }),
                       variant("mdrange", [=] { run_mdrange(stencil); }),
                       variant("teams", [=] { run_teams(stencil); }),
                       {"plain", twin(stencil)}},
          .check = check_array(stencil.out, LaplacianOfNoise<Stencil::rank>{side})};
}

struct TwiceNoise {
  PLAIN_FUNCTION int operator()(int at) const { return 2 * Noise{}(at); }
};

// Rows are short in four dimensions, so this shows what it costs to find each point's indices.
Case scale_4d(std::uint64_t points) {
  const int side = grid_side(points, 4);
  const int first = static_cast<int>(points / side / side / side);  // takes up what rounding left
  using Grid = Kokkos::View<double****>;
  const auto in = allocate<Grid>("in", first, side, side, side);
  const auto out = allocate<Grid>("out", first, side, side, side);
  fill(in, Noise{});
  const auto point = KOKKOS_LAMBDA(int i, int j, int k, int l) {
    out(i, j, k, l) = 2 * in(i, j, k, l);
  };
  const Kokkos::MDRangePolicy<Kokkos::Rank<4>> all({0, 0, 0, 0}, {first, side, side, side});
  double* const to = out.data();
  const double* const from = in.data();
  return {.name = "4d-scale",
          .precision = precision_name<double>(),
          .extents = {first, side, side, side},
          .bytes = 2 * sizeof(double) * in.size(),
          .variants = {variant("mdrange", [=] { Kokkos::parallel_for("4d-scale", all, point); }),
                       {"plain", plain::for_each_kernels(
                                     static_cast<int>(in.size()),
                                     PLAIN_LAMBDA(int at) { to[at] = 2 * from[at]; })}},
          .check = check_array(out, TwiceNoise{})};
}

void for_each_case(std::uint64_t array_bytes, const CaseVisitor& visit) {
  const int m = grid_side(array_bytes / sizeof(double), 2);
  visit(stencil_case(
      "2d-5pt", FivePoint{allocate<Square>("out", m, m), allocate<Square>("in", m, m), m - 2}));
  const int n = grid_side(array_bytes / sizeof(double), 3);
  visit(stencil_case(
      "3d-7pt", SevenPoint{allocate<Cube>("out", n, n, n), allocate<Cube>("in", n, n, n), n - 2}));
  visit(scale_4d(array_bytes / sizeof(double)));
}

}  // namespace

Suite stencil() {
  return {.name = "stencil", .arrays = 2, .results = 10, .for_each_case = for_each_case};
}

}  // namespace bench
