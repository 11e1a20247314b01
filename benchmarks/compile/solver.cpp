// A typical file of a solver, with Views of several ranks and each kind of kernel. It assembles a
// sparse Laplacian, solves with conjugate gradients, and checks the answer with a stencil.
#include <Kokkos_Core.hpp>

namespace {

constexpr int side = 24;
constexpr int n = side * side;

using Vector = Kokkos::View<double*>;
using Grid = Kokkos::View<double**>;
using Square = Kokkos::MDRangePolicy<Kokkos::Rank<2>>;
using Team = Kokkos::TeamPolicy<>::member_type;

struct Matrix {
  Kokkos::View<int*> starts;
  Kokkos::View<int*> columns;
  Vector values;
};

// Calls visit(column, value) for each entry of a row.
template <class Visit>
KOKKOS_FUNCTION void for_each_entry(int row, const Visit& visit) {
  if (row >= side) visit(row - side, -1.0);
  if (row % side > 0) visit(row - 1, -1.0);
  visit(row, 4.0);
  if (row % side < side - 1) visit(row + 1, -1.0);
  if (row < n - side) visit(row + side, -1.0);
}

Matrix assemble() {
  const Kokkos::View<int*> starts("starts", n + 1);
  int entries = 0;
  Kokkos::parallel_scan(
      "count", n,
      KOKKOS_LAMBDA(int row, int& sum, bool is_final) {
        for_each_entry(row, [&](int /*column*/, double /*value*/) { ++sum; });
        if (is_final) starts(row + 1) = sum;
      },
      entries);
  const Matrix a{starts, Kokkos::View<int*>("columns", entries), Vector("values", entries)};
  Kokkos::parallel_for(
      "assemble", n, KOKKOS_LAMBDA(int row) {
        int at = a.starts(row);
        for_each_entry(row, [&](int column, double value) {
          a.columns(at) = column;
          a.values(at++) = value;
        });
      });
  return a;
}

void multiply(const Vector& y, const Matrix& a, const Vector& x) {
  Kokkos::parallel_for(
      "multiply", Kokkos::TeamPolicy<>(n, Kokkos::AUTO), KOKKOS_LAMBDA(const Team& team) {
        const int row = team.league_rank();
        double total = 0;
        Kokkos::parallel_reduce(
            Kokkos::TeamThreadRange(team, a.starts(row), a.starts(row + 1)),
            [&](int at, double& sum) { sum += a.values(at) * x(a.columns(at)); }, total);
        Kokkos::single(Kokkos::PerTeam(team), [&] { y(row) = total; });
      });
}

double dot(const Vector& x, const Vector& y) {
  double total = 0;
  Kokkos::parallel_reduce(
      "dot", n, KOKKOS_LAMBDA(int i, double& sum) { sum += x(i) * y(i); }, total);
  return total;
}

void blend(double a, const Vector& x, double b, const Vector& y) {
  Kokkos::parallel_for("blend", n, KOKKOS_LAMBDA(int i) { y(i) = a * x(i) + b * y(i); });
}

// Solves a x = 1.
Vector solve(const Matrix& a) {
  const Vector x("x", n);
  const Vector residual("residual", n);
  const Vector direction("direction", n);
  const Vector image("image", n);
  Kokkos::deep_copy(residual, 1.0);
  Kokkos::deep_copy(direction, residual);
  double norm = dot(residual, residual);
  for (int step = 0; step < n && norm > 1e-20; ++step) {
    multiply(image, a, direction);
    const double length = norm / dot(direction, image);
    blend(length, direction, 1, x);
    blend(-length, image, 1, residual);
    const double previous = norm;
    norm = dot(residual, residual);
    blend(1, residual, norm / previous, direction);
  }
  return x;
}

// With a border of zeros.
Grid on_grid(const Vector& x) {
  const Grid grid("grid", side + 2, side + 2);
  const Kokkos::pair<int, int> inside(1, side + 1);
  const auto interior = Kokkos::subview(grid, inside, inside);
  Kokkos::parallel_for(
      "unpack", Square({0, 0}, {side, side}),
      KOKKOS_LAMBDA(int i, int j) { interior(i, j) = x(i * side + j); });
  return grid;
}

double largest_error(const Grid& u) {
  double largest = 0;
  Kokkos::parallel_reduce(
      "error", Square({1, 1}, {side + 1, side + 1}),
      KOKKOS_LAMBDA(int i, int j, double& most) {
        const double sides = u(i - 1, j) + u(i + 1, j) + u(i, j - 1) + u(i, j + 1);
        most = Kokkos::max(most, Kokkos::abs(4 * u(i, j) - sides - 1));
      },
      Kokkos::Max<double>(largest));
  return largest;
}

bool peaks_in_the_middle(const Grid& u) {
  const Vector line("line", side + 2);
  Kokkos::deep_copy(line, Kokkos::subview(u, side / 2, Kokkos::ALL));
  const auto host = Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), line);
  return host(side / 2) > host(1) && host(1) > 0;
}

}  // namespace

int main(int argc, char** argv) {
  const Kokkos::ScopeGuard kokkos(argc, argv);
  const Grid u = on_grid(solve(assemble()));
  return largest_error(u) < 1e-8 && peaks_in_the_middle(u) ? 0 : 1;
}
