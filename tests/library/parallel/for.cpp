// parallel_for over RangePolicy and MDRangePolicy: each point is visited once.
#include <cstdint>
#include <utility>

#include "support/values.hpp"

using Kokkos::IndexType;
using Kokkos::Iterate;
using Kokkos::MDRangePolicy;
using Kokkos::RangePolicy;
using Kokkos::Rank;
using std::int64_t;
using support::all_equal;

namespace {

using Dynamic = Kokkos::Schedule<Kokkos::Dynamic>;

struct Once {};
struct Twice {};

template <std::size_t>
using IndexFor = int64_t;

// Counts the visits to each point of a box, and those outside it.
template <class Space, std::size_t N, class = std::make_index_sequence<N>>
struct Visits;
template <class Space, std::size_t N, std::size_t... D>
struct Visits<Space, N, std::index_sequence<D...>> {
  using Point = Kokkos::Array<int64_t, N>;

  Visits(const Point& from, const Point& to) : lower(from), upper(to) {
    std::size_t volume = 1;
    for (std::size_t d = 0; d < N; ++d) volume *= upper[d] - lower[d];
    counts = Kokkos::View<int*, Space>("counts", volume);
  }

  KOKKOS_FUNCTION void operator()(IndexFor<D>... index) const {
    const Point at{index...};
    int64_t position = 0;
    for (std::size_t d = 0; d < N; ++d) {
      if (at[d] < lower[d] || at[d] >= upper[d]) return Kokkos::atomic_inc(&strays());
      position = position * (upper[d] - lower[d]) + (at[d] - lower[d]);
    }
    Kokkos::atomic_inc(&counts(position));
  }

  bool each_once() const { return all_equal(counts, 1) && all_equal(strays, 0); }

  Point lower, upper;
  Kokkos::View<int*, Space> counts;
  Kokkos::View<int, Space> strays{"strays"};
};

template <class Space, class... Properties>
bool covers_range(int64_t begin, int64_t end, int chunk = 0) {
  const Visits<Space, 1> visits({begin}, {end});
  Kokkos::parallel_for(RangePolicy<Space, Properties...>(begin, end).set_chunk_size(chunk), visits);
  return visits.each_once();
}

template <class Space, class Pattern, class... Properties>
bool covers_box(Kokkos::Array<int64_t, Pattern::rank> lower,
                Kokkos::Array<int64_t, Pattern::rank> upper,
                Kokkos::Array<int64_t, Pattern::rank> tile = {}) {
  const Visits<Space, Pattern::rank> visits(lower, upper);
  Kokkos::parallel_for(MDRangePolicy<Space, Pattern, Properties...>(lower, upper, tile), visits);
  return visits.each_once();
}

// With the engine's tiles, and with tiles that do not divide the extents.
template <class Space, int N>
void check_rank() {
  CAPTURE(N);
  Kokkos::Array<int64_t, N> lower, upper, tile;
  for (int d = 0; d < N; ++d) {
    lower[d] = d - 2;
    upper[d] = lower[d] + (N < 4 ? 37 - 9 * d : 3 + d % 2);
    tile[d] = 2 - d % 2;
  }
  CHECK(covers_box<Space, Rank<N>>(lower, upper));
  CHECK(covers_box<Space, Rank<N>>(lower, upper, tile));
}

template <class Space>
struct Tagged {
  KOKKOS_FUNCTION void operator()(Once, int i) const { counts(i) += 1; }
  KOKKOS_FUNCTION void operator()(const Twice&, int i) const { counts(i) += 2; }
  KOKKOS_FUNCTION void operator()(Once, int i, int j) const { counts(10 * i + j) += 10; }
  KOKKOS_FUNCTION void operator()(int i) const { counts(i) += 100; }

  using execution_space = Space;
  Kokkos::View<int*, Space> counts{"counts", 100};
};

// nvcc's launch code names this type without the global scope, so it is easily hidden.
template <class Space>
struct LaunchesItself {
  struct Fill {};
  KOKKOS_FUNCTION void operator()(Fill, int i) const { out(i) = 1; }
  void run() const { Kokkos::parallel_for(RangePolicy<Space, Fill>(0, 10), *this); }

  Kokkos::View<int*, Space> out{"out", 10};
};

template <class Space, int Count>
struct Table {
  KOKKOS_FUNCTION void operator()(int i) const { out(i) = entries[i]; }

  int entries[Count];
  Kokkos::View<int*, Space> out{"out", Count};
};

// The second launch changes the functor while the first may still be waiting to run.
template <class Space, int Count>
void check_large_functor() {
  Table<Space, Count> table{};
  const auto first = table.out;
  for (int i = 0; i < Count; ++i) table.entries[i] = i;
  Kokkos::parallel_for(RangePolicy<Space>(0, Count), table);
  table.out = Kokkos::View<int*, Space>("second", Count);
  for (int i = 0; i < Count; ++i) table.entries[i] = -i;
  Kokkos::parallel_for(RangePolicy<Space>(0, Count), table);
  CHECK(support::first_mismatch(first, [](int64_t i) { return i; }) == -1);
  CHECK(support::first_mismatch(table.out, [](int64_t i) { return -i; }) == -1);
}

}  // namespace

TEST_ON_EACH_SPACE("a range of any length is covered, under each schedule and chunk size") {
  for (const int64_t length : {0, 1, 2, 31, 33, 257, 100'003}) {
    for (const int chunk : {0, 1, 7, 1'000'000}) {
      CAPTURE(length, chunk);
      CHECK(covers_range<TestType>(5, 5 + length, chunk));
      CHECK(covers_range<TestType, Dynamic>(5, 5 + length, chunk));
    }
  }
}

TEST_ON_EACH_SPACE("a range may lie anywhere that its index type reaches") {
  constexpr int64_t two_31 = int64_t{1} << 31;
  for (const int64_t begin :
       {int64_t{-300}, two_31 - 500, 2 * two_31 - 500, -8 * two_31, INT64_MAX - 1000, INT64_MIN}) {
    CAPTURE(begin);
    CHECK(covers_range<TestType, IndexType<int64_t>>(begin, begin + 1000));
    CHECK(covers_range<TestType>(begin, begin + 1000));
  }
  CHECK(covers_range<TestType, int>(INT32_MAX - 1000, INT32_MAX));
  CHECK(covers_range<TestType, int>(INT32_MIN, INT32_MIN + 1000));
  CHECK(covers_range<TestType, IndexType<unsigned>>(UINT32_MAX - 1000, UINT32_MAX));
  CHECK(covers_range<TestType, IndexType<std::int8_t>>(-128, 127));
}

TEST_ON_EACH_SPACE("an index is never cut short to fit the functor's parameter") {
  const Kokkos::View<int*, TestType> seen("seen", 10);
  const auto body = KOKKOS_LAMBDA(int i) { seen(i + 5) = i; };
  Kokkos::parallel_for(RangePolicy<TestType>(-5, 5), body);
  CHECK(support::values(seen) == support::Ints{-5, -4, -3, -2, -1, 0, 1, 2, 3, 4});
  REQUIRE_ABORTS_WITH(Kokkos::parallel_for("wide", RangePolicy<TestType>(0, 1LL << 32), body),
                      "\"wide\" runs over [0, 4294967296), which does not fit");
  const auto natural = KOKKOS_LAMBDA(std::size_t i) { seen(i) = 0; };
  REQUIRE_ABORTS_WITH(Kokkos::parallel_for(RangePolicy<TestType>(-1, 1), natural), "[-1, 1)");
}

TEST_ON_EACH_SPACE("launch bounds do not change what is covered") {
  CHECK(covers_range<TestType, Kokkos::LaunchBounds<1>>(0, 1000));
  CHECK(covers_range<TestType, Kokkos::LaunchBounds<100, 2>>(0, 1000));
  CHECK(covers_box<TestType, Rank<3>, Kokkos::LaunchBounds<24>>({0, 0, 0}, {40, 9, 35}));
}

TEST_ON_EACH_SPACE("a work tag picks the operator, and a count runs on the functor's space") {
  const Tagged<TestType> functor;
  Kokkos::parallel_for(RangePolicy<TestType, Once>(0, 100), functor);
  Kokkos::parallel_for("labelled", RangePolicy<Twice, TestType>(0, 100), functor);
  Kokkos::parallel_for(MDRangePolicy<Once, Rank<2>, TestType>({0, 0}, {10, 10}), functor);
  Kokkos::parallel_for(std::string("count"), std::size_t{100}, functor);
  CHECK(all_equal(functor.counts, 113));
}

TEST_ON_EACH_SPACE("a functor in an unnamed namespace may launch itself with a tag of its own") {
  const LaunchesItself<TestType> functor;
  functor.run();
  CHECK(all_equal(functor.out, 1));
}

TEST_ON_EACH_SPACE("a functor may be larger than a kernel's parameters") {
  check_large_functor<TestType, 1100>();
  check_large_functor<TestType, 10'000>();
}

TEST_ON_EACH_SPACE("a box of each rank is covered") {
  []<int... N>(std::integer_sequence<int, N...>) {
    (check_rank<TestType, N + 1>(), ...);
  }(std::make_integer_sequence<int, 8>());
}

TEST_ON_EACH_SPACE("a box is covered in each order, with any tiles") {
  using Point = Kokkos::Array<int64_t, 3>;
  const Point lower{-3, 0, 5};
  const Point upper{14, 9, 70};
  for (const Point& tile : {Point{}, Point{1, 1, 1}, Point{4, 2, 8}, Point{3, 0, 0},
                            Point{32, 16, 1}, Point{1, 1, 128}, Point{128, 1, 1}}) {
    CAPTURE(tile[0], tile[1], tile[2]);
    CHECK(covers_box<TestType, Rank<3, Iterate::Left, Iterate::Left>>(lower, upper, tile));
    CHECK(covers_box<TestType, Rank<3, Iterate::Left, Iterate::Right>>(lower, upper, tile));
    CHECK(covers_box<TestType, Rank<3, Iterate::Right, Iterate::Left>>(lower, upper, tile));
    CHECK(covers_box<TestType, Rank<3, Iterate::Right, Iterate::Right>, Dynamic, int>(lower, upper,
                                                                                      tile));
  }
}

TEST_ON_EACH_SPACE("a box may be empty, far from zero, or beyond a GPU's grid") {
  constexpr int64_t far = int64_t{1} << 40;
  CHECK(covers_box<TestType, Rank<2>>({0, 3}, {100, 3}));
  CHECK(covers_box<TestType, Rank<2>>({3, 0}, {3, 100}, {2, 2}));
  CHECK(covers_box<TestType, Rank<2>>({far, -far}, {far + 50, 50 - far}));
  CHECK(covers_box<TestType, Rank<2>>({0, 0}, {2, 131'072}));
  CHECK(covers_box<TestType, Rank<2>>({0, 0}, {131'072, 2}));
  CHECK(covers_box<TestType, Rank<2>>({0, 0}, {2, 131'072}, {2, 1}));
  CHECK(covers_box<TestType, Rank<3>>({0, 0, 0}, {1, 2, 70'000}, {1, 1, 1}));
  CHECK(covers_box<TestType, Rank<4>>({}, {1, 2, 70'000, 1}, {1, 1, 1, 1}));
  CHECK(covers_box<TestType, Rank<5>>({}, {1, 1, 2, 1, 70'000}, {1, 1, 1, 1, 1}));
  CHECK(covers_box<TestType, Rank<6>>({}, {2, 1, 1, 70'000, 1, 1}, {1, 1, 1, 1, 1, 1}));
}

TEST_CASE("Serial follows the orders that a Rank names") {
  const auto order = []<class Pattern>(Pattern, int tile) {
    support::Ints points;
    Kokkos::parallel_for(MDRangePolicy<Kokkos::Serial, Pattern>({0, 0}, {4, 4}, {tile, tile}),
                         [&](int i, int j) { points.push_back(10 * i + j); });
    points.resize(6);
    return points;
  };
  using enum Iterate;
  CHECK(order(Rank<2>(), 0) == support::Ints{0, 1, 2, 3, 10, 11});
  CHECK(order(Rank<2, Left, Left>(), 0) == support::Ints{0, 10, 20, 30, 1, 11});
  CHECK(order(Rank<2, Right, Right>(), 2) == support::Ints{0, 1, 10, 11, 2, 3});
  CHECK(order(Rank<2, Left, Right>(), 2) == support::Ints{0, 1, 10, 11, 20, 21});
  CHECK(order(Rank<2, Right, Left>(), 2) == support::Ints{0, 10, 1, 11, 2, 12});
}
