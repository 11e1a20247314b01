// The stencil suite: the Laplacian of a square and of a cube, each written three ways in Kokkos and
// in the other layout; a stencil that needs many registers; and a loop over four dimensions.
#include <Kokkos_Core.hpp>

#include <cstdint>
#include <type_traits>
#include <utility>
#include <vector>

#include "harness/arrays.hpp"
#include "harness/sizing.hpp"
#include "plain/plain.hpp"
#include "suites/suites.hpp"

namespace bench {
namespace {

using Square = Kokkos::View<double**>;
using Team = Kokkos::TeamPolicy<>::member_type;

constexpr bool first_index_is_fastest = std::is_same_v<Square::array_layout, Kokkos::LayoutLeft>;
using UsualLayout = Square::array_layout;
using OtherLayout =
    std::conditional_t<first_index_is_fastest, Kokkos::LayoutRight, Kokkos::LayoutLeft>;

// A row is a line of interior points that are adjacent in memory. The flat and team variants
// follow rows, as a portable program must for its accesses to vectorise and coalesce.
template <class Layout>
struct FivePoint {
  static constexpr int rank = 2;
  using Grid = Kokkos::View<double**, Layout>;
  Grid out;
  Grid in;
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

template <class Layout>
struct SevenPoint {
  static constexpr int rank = 3;
  using Grid = Kokkos::View<double***, Layout>;
  Grid out;
  Grid in;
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
std::vector<Kernel> twin(const FivePoint<UsualLayout>& stencil) {
  double* const out = stencil.out.data();
  const double* const in = stencil.in.data();
  const int side = stencil.inner + 2;
  return plain::interior_kernels<2>(
      side, PLAIN_LAMBDA(int at) {
        const double* const p = in + at;
        out[at] = p[-1] + p[1] + p[-side] + p[side] - 4 * p[0];
      });
}

std::vector<Kernel> twin(const SevenPoint<UsualLayout>& stencil) {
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

template <class Stencil, class... Side>
Stencil stencil_on(int side, Side... others) {
  using Grid = typename Stencil::Grid;
  const Stencil stencil{allocate<Grid>("out", side, others...),
                        allocate<Grid>("in", side, others...), side - 2};
  fill(stencil.in, Noise{});
  fill(stencil.out, Poison{});
  return stencil;
}

template <class Stencil>
Case laplacian_case(const char* name, const Stencil& stencil,
                    const std::vector<Variant>& variants) {
  const int side = stencil.inner + 2;
  return {.name = name,
          .precision = precision_name<double>(),
          .extents = std::vector<int>(Stencil::rank, side),
          .bytes = 2 * sizeof(double) * stencil.rows() * stencil.inner,
          .variants = variants,
          .check = check_array(stencil.out, LaplacianOfNoise<Stencil::rank>{side})};
}

template <class Stencil>
Case usual_layout(const char* name, const Stencil& stencil) {
  return laplacian_case(name, stencil,
                        {variant("flat", [=] { run_flat(stencil); }),
                         variant("mdrange", [=] { run_mdrange(stencil); }),
                         variant("teams", [=] { run_teams(stencil); }),
                         {"plain", twin(stencil)}});
}

// As a program from Fortran has on a host, or one from C on a GPU.
template <class Stencil>
Case other_layout(const char* name, const Stencil& stencil) {
  constexpr auto order = first_index_is_fastest ? Kokkos::Iterate::Right : Kokkos::Iterate::Left;
  const auto usual = stencil.interior();
  const Kokkos::MDRangePolicy<Kokkos::Rank<Stencil::rank, order, order>> named(usual.m_lower,
                                                                               usual.m_upper);
  return laplacian_case(
      name, stencil,
      {variant("default-order", [=] { run_mdrange(stencil); }),
       variant("named-order", [=] { Kokkos::parallel_for("stencil named", named, stencil); })});
}

constexpr int patch_side = 6;

// The trace of the cube of a square of values, all of which stay in registers throughout.
template <class ValueAt>
KOKKOS_FORCEINLINE_FUNCTION double trace_of_cube(const ValueAt& value_at) {
  double patch[patch_side][patch_side];
  for (int a = 0; a < patch_side; ++a)
    for (int b = 0; b < patch_side; ++b) patch[a][b] = value_at(a, b);
  double trace = 0;
  for (int a = 0; a < patch_side; ++a) {
    for (int b = 0; b < patch_side; ++b) {
      double square = 0;
      for (int c = 0; c < patch_side; ++c) square += patch[a][c] * patch[c][b];
      trace += square * patch[b][a];
    }
  }
  return trace;
}

// A transposed patch has the same trace, so this need not know the layout.
struct TraceOfNoise {
  int side;

  PLAIN_FUNCTION double operator()(int at) const {
    const int pitch = side + patch_side - 1;
    const int corner = at / side * pitch + at % side;
    return trace_of_cube([&](int a, int b) { return Noise{}(corner + a * pitch + b); });
  }
};

Case heavy_patch(int side) {
  const auto in = allocate<Square>("in", side + patch_side - 1, side + patch_side - 1);
  const auto out = allocate<Square>("out", side, side);
  fill(in, Noise{});
  const auto point = KOKKOS_LAMBDA(int i, int j) {
    out(i, j) = trace_of_cube([&](int a, int b) { return in(i + a, j + b); });
  };
  const Kokkos::MDRangePolicy<Kokkos::Rank<2>> all({0, 0}, {side, side});
  return {.name = "2d-36pt",
          .precision = precision_name<double>(),
          .extents = {side, side},
          .bytes = 2 * sizeof(double) * out.size(),
          .variants = {variant("mdrange", [=] { Kokkos::parallel_for("2d-36pt", all, point); })},
          .check = check_array(out, TraceOfNoise{side})};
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
  const std::uint64_t points = array_bytes / sizeof(double);
  const int m = grid_side(points, 2);
  visit(usual_layout("2d-5pt", stencil_on<FivePoint<UsualLayout>>(m, m)));
  const int n = grid_side(points, 3);
  visit(usual_layout("3d-7pt", stencil_on<SevenPoint<UsualLayout>>(n, n, n)));
  visit(other_layout("2d-5pt-other-layout", stencil_on<FivePoint<OtherLayout>>(m, m)));
  visit(other_layout("3d-7pt-other-layout", stencil_on<SevenPoint<OtherLayout>>(n, n, n)));
  visit(heavy_patch(grid_side(points / 8, 2)));
  visit(scale_4d(points));
}

}  // namespace

Suite stencil() {
  return {.name = "stencil", .arrays = 2, .results = 15, .for_each_case = for_each_case};
}

}  // namespace bench
