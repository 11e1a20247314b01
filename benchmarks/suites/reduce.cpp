// The reduce suite: each kind of reduction, over an array of doubles that it reads once, and the
// two products of a matrix and a vector, which are nested reductions.
#include <Kokkos_Core.hpp>

#include <array>
#include <cstdint>
#include <memory>
#include <vector>

#include "harness/arrays.hpp"
#include "harness/sizing.hpp"
#include "plain/plain.hpp"
#include "suites/suites.hpp"

namespace bench {
namespace {

using Team = Kokkos::TeamPolicy<>::member_type;

constexpr int lowest = -5;
constexpr int highest = 5000;
constexpr int row_length = 1000;

// Noise with one lowest value and one highest, which is the last.
struct Landscape {
  int n;

  PLAIN_FUNCTION int lowest_at() const { return n - n / 3; }
  PLAIN_FUNCTION int operator()(int i) const {
    return i == lowest_at() ? lowest : i == n - 1 ? highest : Noise{}(i);
  }
};

template <class View>
Case reduce_case(const char* name, const View& in, const std::vector<Variant>& variants,
                 const Check& check) {
  std::vector<int> extents(View::rank());
  for (unsigned axis = 0; axis < extents.size(); ++axis) extents[axis] = in.extent_int(axis);
  return {.name = name,
          .precision = precision_name<double>(),
          .extents = extents,
          .bytes = sizeof(typename View::value_type) * in.size(),
          .variants = variants,
          .check = check};
}

// The twin of a sum of any rank is a flat one.
template <class View, class Policy, class Body>
Case sum_case(const char* name, const View& in, const Policy& policy, const Body& body) {
  const int n = static_cast<int>(in.size());
  const auto result = std::make_shared<double>();
  const double* const values = in.data();
  return reduce_case(
      name, in,
      {variant("kokkos", [=] { Kokkos::parallel_reduce(name, policy, body, *result); }),
       {"plain", plain::sum_kernels(
                     n, PLAIN_LAMBDA(int i) { return values[i]; }, result)}},
      check_value(result, total_of(n, Landscape{n})));
}

Case flat_sum(const Vector<double>& in) {
  const auto body = KOKKOS_LAMBDA(std::int64_t i, double& sum) { sum += in(i); };
  return sum_case("sum", in, in.size(), body);
}

Case square_sum(int side) {
  const auto in = allocate<Kokkos::View<double**>>("in", side, side);
  fill(in, Landscape{side * side});
  const auto body = KOKKOS_LAMBDA(int i, int j, double& sum) { sum += in(i, j); };
  return sum_case("sum-2d", in, Kokkos::MDRangePolicy<Kokkos::Rank<2>>({0, 0}, {side, side}), body);
}

Case cube_sum(int side) {
  const auto in = allocate<Kokkos::View<double***>>("in", side, side, side);
  fill(in, Landscape{side * side * side});
  const auto body = KOKKOS_LAMBDA(int i, int j, int k, double& sum) { sum += in(i, j, k); };
  const Kokkos::MDRangePolicy<Kokkos::Rank<3>> cube({0, 0, 0}, {side, side, side});
  return sum_case("sum-3d", in, cube, body);
}

Case min_location(const Vector<double>& in) {
  using Reducer = Kokkos::MinLoc<double, int>;
  using Best = Reducer::value_type;
  const int n = in.extent_int(0);
  const auto body = KOKKOS_LAMBDA(int i, Best& best) {
    if (in(i) < best.val) {
      best.val = in(i);
      best.loc = i;
    }
  };
  const auto best = std::make_shared<Best>();
  const Check check{
      .poison = [=] { best->val = best->loc = poison; },
      .passes = [=] { return best->val == lowest && best->loc == Landscape{n}.lowest_at(); }};
  const auto library = [=] { Kokkos::parallel_reduce("minloc", n, body, Reducer(*best)); };
  return reduce_case("minloc", in, {variant("kokkos", library)}, check);
}

Case three_results(const Vector<double>& in) {
  const int n = in.extent_int(0);
  const auto body = KOKKOS_LAMBDA(std::int64_t i, double& least, double& most, double& sum) {
    const double value = in(i);
    least = value < least ? value : least;
    most = value > most ? value : most;
    sum += value;
  };
  const auto results = std::make_shared<std::array<double, 3>>();
  const std::array<double, 3> expected{lowest, highest, total_of(n, Landscape{n})};
  const auto library = [=] {
    auto& [least, most, sum] = *results;
    Kokkos::parallel_reduce("min-max-sum", n, body, Kokkos::Min<double>(least),
                            Kokkos::Max<double>(most), sum);
  };
  return reduce_case(
      "min-max-sum", in, {variant("kokkos", library)},
      {.poison = [=] { results->fill(poison); }, .passes = [=] { return *results == expected; }});
}

template <class Body, class Sums>
Case array_case(const char* name, int n, const Body& body, const Sums& expected) {
  const auto sums = std::make_shared<Sums>();
  const auto library = [=] {
    const Kokkos::View<double*, Kokkos::HostSpace> results(sums->data(), sums->size());
    Kokkos::parallel_reduce(name, n, body, results);
  };
  return reduce_case(
      name, body.in, {variant("kokkos", library)},
      {.poison = [=] { sums->fill(poison); }, .passes = [=] { return *sums == expected; }});
}

// The sums of every fourth element, as an array whose length is known only at run time.
struct InterleavedSums {
  using value_type = double[];
  static constexpr int count = 4;
  int value_count = count;
  Vector<double> in;

  KOKKOS_FUNCTION void operator()(int i, value_type sums) const { sums[i % count] += in(i); }
};

struct Interleaved {
  Landscape landscape;
  int phase;

  PLAIN_FUNCTION int operator()(int i) const {
    return i % InterleavedSums::count == phase ? landscape(i) : 0;
  }
};

Case array_of_results(const Vector<double>& in) {
  using Sums = std::array<double, InterleavedSums::count>;
  const int n = in.extent_int(0);
  Sums expected{};
  for (int phase = 0; phase < InterleavedSums::count; ++phase) {
    expected[phase] = total_of(n, Interleaved{{n}, phase});
  }
  return array_case("array", n, InterleavedSums{.in = in}, expected);
}

// The same with a loop over the array, which each row of a table adds to.
struct ColumnSums {
  using value_type = double[];
  int value_count;
  Kokkos::View<double**, Kokkos::LayoutRight> in;

  KOKKOS_FUNCTION void operator()(int row, value_type sums) const {
    for (int column = 0; column < value_count; ++column) sums[column] += in(row, column);
  }
};

struct Column {
  int columns, column;

  PLAIN_FUNCTION int operator()(int row) const { return Noise{}(row * columns + column); }
};

Case column_sums(int n) {
  constexpr int columns = 16;
  const ColumnSums body{columns, allocate<decltype(ColumnSums::in)>("in", n / columns, columns)};
  fill(body.in, Noise{});
  using Sums = std::array<double, columns>;
  Sums expected{};
  for (int c = 0; c < columns; ++c) expected[c] = total_of(n / columns, Column{columns, c});
  return array_case("columns", n / columns, body, expected);
}

Case complex_sum(int n) {
  using Complex = Kokkos::complex<double>;
  const auto in = allocate<Vector<Complex>>("in", n);
  const auto start = KOKKOS_LAMBDA(int i) { in(i) = Complex(Noise{}(2 * i), Noise{}(2 * i + 1)); };
  Kokkos::parallel_for("fill", n, start);
  const auto body = KOKKOS_LAMBDA(int i, Complex& sum) { sum += in(i); };
  const auto sum = std::make_shared<Complex>();
  const Complex expected(total_of(n, Column{2, 0}), total_of(n, Column{2, 1}));
  const auto library = [=] { Kokkos::parallel_reduce("complex", n, body, *sum); };
  return reduce_case("complex", in, {variant("kokkos", library)}, check_value(sum, expected));
}

struct RowSumOfNoise {
  PLAIN_FUNCTION int operator()(int row) const {
    int sum = 0;
    for (int column = 0; column < row_length; ++column) sum += Noise{}(row * row_length + column);
    return sum;
  }
};

Case row_sums(int rows) {
  const auto in = allocate<Kokkos::View<double**, Kokkos::LayoutRight>>("in", rows, row_length);
  const auto out = allocate<Vector<double>>("out", rows);
  fill(in, Noise{});
  const auto body = KOKKOS_LAMBDA(const Team& team) {
    const int row = team.league_rank();
    double total = 0;
    Kokkos::parallel_reduce(
        Kokkos::TeamThreadRange(team, in.extent_int(1)),
        [&](int column, double& sum) { sum += in(row, column); }, total);
    Kokkos::single(Kokkos::PerTeam(team), [&] { out(row) = total; });
  };
  const auto library = [=] {
    Kokkos::parallel_for("rows", Kokkos::TeamPolicy<>(rows, Kokkos::AUTO), body);
  };
  return reduce_case("rows", in, {variant("kokkos", library)}, check_array(out, RowSumOfNoise{}));
}

// Unlike the matrix's values, so that a wrong index shows.
struct VectorNoise {
  PLAIN_FUNCTION int operator()(int i) const { return Noise{~0U}(i); }
};

struct DenseProduct {
  int columns;

  PLAIN_FUNCTION double operator()(int row) const {
    double sum = 0;
    for (int j = 0; j < columns; ++j) sum += Noise{}(row * columns + j) * VectorNoise{}(j);
    return sum;
  }
};

// A team for each row.
Case dense_product(int side) {
  const auto matrix = allocate<Kokkos::View<double**, Kokkos::LayoutRight>>("matrix", side, side);
  const auto x = array_of<double>("x", side, VectorNoise{});
  const auto y = allocate<Vector<double>>("y", side);
  fill(matrix, Noise{});
  const auto body = KOKKOS_LAMBDA(const Team& team) {
    const int row = team.league_rank();
    double total = 0;
    Kokkos::parallel_reduce(
        Kokkos::TeamThreadRange(team, side),
        [&](int column, double& sum) { sum += matrix(row, column) * x(column); }, total);
    Kokkos::single(Kokkos::PerTeam(team), [&] { y(row) = total; });
  };
  const auto library = [=] {
    Kokkos::parallel_for("dense-product", Kokkos::TeamPolicy<>(side, Kokkos::AUTO), body);
  };
  return reduce_case("dense-product", matrix, {variant("kokkos", library)},
                     check_array(y, DenseProduct{side}));
}

// The matrix of a 27-point stencil on a grid that is about a cube, and that wraps around in memory.
struct Coupling {
  static constexpr int per_row = 27;
  int rows;
  int side;

  // The column of a stored entry.
  PLAIN_FUNCTION int operator()(int entry) const {
    int column = rows + entry / per_row;
    for (int step = 1, choice = 1; choice < per_row; step *= side, choice *= 3) {
      column += (entry % per_row / choice % 3 - 1) * step;
    }
    return column % rows;
  }
};

struct RowStart {
  PLAIN_FUNCTION int operator()(int row) const { return row * Coupling::per_row; }
};

struct SparseProduct {
  Coupling column_of;

  PLAIN_FUNCTION int operator()(int row) const {
    int sum = 0;
    for (int entry = RowStart{}(row); entry < RowStart{}(row + 1); ++entry) {
      sum += Noise{}(entry)*VectorNoise{}(column_of(entry));
    }
    return sum;
  }
};

// Compressed rows, on all three levels: a team takes several rows, a thread one, and its lanes the
// entries.
Case sparse_product(int rows) {
  constexpr int rows_per_team = 64;
  constexpr int lanes = 8;  // each gets three or four entries
  const Coupling coupling{rows, grid_side(rows, 3)};
  const int entries = RowStart{}(rows);
  const auto starts = array_of<int>("starts", rows + 1, RowStart{});
  const auto columns = array_of<int>("columns", entries, coupling);
  const auto values = array_of<double>("values", entries, Noise{});
  const auto x = array_of<double>("x", rows, VectorNoise{});
  const auto y = allocate<Vector<double>>("y", rows);
  const auto body = KOKKOS_LAMBDA(const Team& team) {
    const int first = team.league_rank() * rows_per_team;
    const int end = first + rows_per_team < rows ? first + rows_per_team : rows;
    Kokkos::parallel_for(Kokkos::TeamThreadRange(team, first, end), [&](int row) {
      double total = 0;
      Kokkos::parallel_reduce(
          Kokkos::ThreadVectorRange(team, starts(row), starts(row + 1)),
          [&](int entry, double& sum) { sum += values(entry) * x(columns(entry)); }, total);
      Kokkos::single(Kokkos::PerThread(team), [&] { y(row) = total; });
    });
  };
  const Kokkos::TeamPolicy<> teams((rows + rows_per_team - 1) / rows_per_team, Kokkos::AUTO, lanes);
  const auto library = [=] { Kokkos::parallel_for("sparse-product", teams, body); };
  Case work = reduce_case("sparse-product", values, {variant("kokkos", library)},
                          check_array(y, SparseProduct{coupling}));
  work.bytes += sizeof(int) * (columns.size() + starts.size()) + 2 * sizeof(double) * rows;
  return work;
}

void for_each_flat_case(int n, const CaseVisitor& visit) {
  const auto in = array_of<double>("in", n, Landscape{n});
  visit(flat_sum(in));
  visit(min_location(in));
  visit(three_results(in));
  visit(array_of_results(in));
}

void for_each_case(std::uint64_t array_bytes, const CaseVisitor& visit) {
  constexpr auto sparse_row_bytes = (Coupling::per_row + 2) * (sizeof(double) + sizeof(int));
  const int n = static_cast<int>(array_bytes / sizeof(double));
  for_each_flat_case(n, visit);
  visit(column_sums(n));
  visit(complex_sum(n / 2));
  visit(square_sum(grid_side(n, 2)));
  visit(cube_sum(grid_side(n, 3)));
  visit(row_sums(n / row_length));
  visit(dense_product(grid_side(n, 2)));
  visit(sparse_product(static_cast<int>(array_bytes / sparse_row_bytes)));
}

}  // namespace

Suite reduce() {
  return {.name = "reduce", .arrays = 1, .results = 14, .for_each_case = for_each_case};
}

}  // namespace bench
