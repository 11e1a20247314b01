// OffsetView, DynRankView and DynamicView, with their mirrors and copies.
#include <Kokkos_DynRankView.hpp>
#include <Kokkos_DynamicView.hpp>
#include <Kokkos_OffsetView.hpp>

#include <utility>

#include "support/custom_views.hpp"
#include "support/in_kernel.hpp"
#include "support/values.hpp"

using Kokkos::ALL;
using Kokkos::DynRankView;
using Kokkos::HostSpace;
using Kokkos::LayoutLeft;
using Kokkos::LayoutRight;
using Kokkos::View;
using Kokkos::Experimental::DynamicView;
using Kokkos::Experimental::OffsetView;
using support::Ints;
using support::set_values;
using support::values;

TEST_ON_EACH_SPACE("an OffsetView's indices begin where it was told") {
  const OffsetView<int**, LayoutRight, TestType> grid("grid", {-1, 0}, {5, 7});
  set_values(grid, {1, 2, 3, 4, 5, 6});
  check_in_kernel<TestType>(KOKKOS_LAMBDA(int zero, int& failed) {
    EXPECT(grid(zero - 1, 5) == 1 && grid(zero, 7) == 6 && grid.end(1) == 8);
    const auto column = Kokkos::subview(grid, Kokkos::ALL_t(), 6);
    EXPECT(column.begin(0) == -1 && column(zero) == 5);
    const auto part = Kokkos::subview(grid, zero, Kokkos::make_pair(6, 8));
    EXPECT(part.begin(0) == 0 && part[1] == 6);
  });

  const auto column = Kokkos::subview(grid, ALL, 7);
  const auto mirror = on_host(column);
  CHECK(mirror(-1) == 3);
  Kokkos::deep_copy(column, 0);
  CHECK(values(grid) == Ints{1, 2, 0, 4, 5, 0});

  const auto fresh = Kokkos::create_mirror(grid);
  Kokkos::deep_copy(fresh, grid.view());
  CHECK(fresh(0, 6) == 5);
  CHECK(fresh.label() == "grid_mirror");
  CHECK((decltype(grid)(grid.view(), {-1, 5}) == grid));
  CHECK((decltype(grid)(grid.view()) != grid));
}

TEST_ON_EACH_SPACE("an OffsetView and its mirror keep the accessor of their View") {
  using support::FixedPoint;
  const View<double*, TestType, FixedPoint> halves("halves", 3, FixedPoint{0.5});
  const OffsetView<double*, TestType, FixedPoint> line(halves, {-1});
  Kokkos::deep_copy(line, 1.5);
  CHECK(on_host(Kokkos::subview(line, ALL))(-1) == 1.5);
}

TEST_CASE("an OffsetView checks its ranges") {
  using Line = OffsetView<int*, HostSpace>;
  CHECK(Line("empty", {3, 2}).size() == 0);
  CHECK(Line("line", LayoutRight(4), {-2}).end(0) == 2);
  int memory[2] = {8, 9};
  CHECK(Line(memory, {-5}, {-3})(-4) == 9);
  REQUIRE_ABORTS_WITH((Line("line", {3, 1})), "[3, 2) of dimension 0 are reversed");
  REQUIRE_ABORTS_WITH((Line(memory, {INT64_MIN}, {1})), "are too many");
  REQUIRE_ABORTS_WITH((Line("line", {0, 1}, {0, 1})), "rank 1 was given bounds for 2");
  if (Kokkos::detail::check_bounds)
    REQUIRE_ABORTS_WITH((Line("line", {-2, 1})(-3)), "index -3 is out of bounds");
}

TEST_ON_EACH_SPACE("a DynRankView has the rank of its extents") {
  DynRankView<int, LayoutRight, TestType> array("array", 2, 3);
  set_values(array, {1, 2, 3, 4, 5, 6});
  check_in_kernel<TestType>(KOKKOS_LAMBDA(int zero, int& failed) {
    EXPECT(array.rank() == 2 && array(1, zero) == 4 && array(1, 2, zero) == 6 && array[4] == 5);
    const auto column = Kokkos::subview(array, Kokkos::ALL_t(), zero + 1);
    EXPECT(column.rank() == 1 && column(1) == 5 && column[1] == 5);
  });

  const View<int*, TestType> column("column", 2);
  Kokkos::deep_copy(column, Kokkos::subdynrankview(array, ALL, 2));
  CHECK(values(column) == Ints{3, 6});
  int corner = 0;
  Kokkos::deep_copy(corner, Kokkos::subview(array, 1, 2));
  CHECK(corner == 6);
  CHECK(on_host(array)(1, 1) == 5);
  REQUIRE_THROWS_CONTAINING(Kokkos::deep_copy(column, array),
                            "of rank 2, to \"column\", of rank 1");

  Kokkos::resize(array, 2, 2, 2);
  CHECK(values(array) == Ints{1, 0, 2, 0, 4, 0, 5, 0});
  Kokkos::realloc(array, 0);
  Kokkos::deep_copy(array, 1);
  CHECK((array.rank() == 1 && array.size() == 0 && array.label() == "array"));
}

TEST_CASE("a DynRankView shares a View's elements, padded or not") {
  const View<int**, LayoutRight, HostSpace> matrix("matrix", 3, 4);
  const auto block = Kokkos::subview(matrix, ALL, std::pair(1, 3));
  const DynRankView<int, LayoutRight, HostSpace> shared = block;
  CHECK(&shared(2, 1) == &matrix(2, 2));
  CHECK(shared.layout().stride == 4);
  CHECK(shared.as_view<2>() == block);

  using Left = DynRankView<int, LayoutLeft, HostSpace>;
  CHECK(Left(Kokkos::subview(matrix, 1, ALL)).stride(0) == 1);
  CHECK(Left("scalar").size() == 1);
  CHECK_FALSE(Kokkos::create_mirror_view(Left()).is_allocated());
  CHECK_FALSE(Kokkos::create_mirror(Left()).is_allocated());
  REQUIRE_ABORTS_WITH(Left{shared}, "Use LayoutStride");
  REQUIRE_ABORTS_WITH((Left("eight", 1, 1, 1, 1, 1, 1, 1, 1)), "at most 7 dimensions");
  REQUIRE_ABORTS_WITH(shared.as_view<3>(), "\"matrix\" has rank 2");
  REQUIRE_ABORTS_WITH(Kokkos::subview(shared, 1), "sliced as one of rank 1");
  if (Kokkos::detail::check_bounds) REQUIRE_ABORTS_WITH(shared(1), "indexed as one of rank 1");
}

TEST_ON_EACH_SPACE("a DynamicView grows under its copies and keeps its elements") {
  DynamicView<int*, TestType> list("list", 3, 10);
  const auto copy = list;
  const auto elements = [&] {
    const View<int*, HostSpace> all("all", list.size());
    Kokkos::deep_copy(all, list);
    return values(all);
  };
  CHECK((list.chunk_size() == 4 && !list.is_allocated() && elements().empty()));

  list.resize_serial(3);
  Kokkos::deep_copy(list, 7);
  list.resize_serial(10);
  check_in_kernel<TestType>(KOKKOS_LAMBDA(int zero, int& failed) {
    EXPECT(copy.size() == 10 && copy.allocation_extent() == 12 && copy(zero) == 7);
    copy(9) = 1;
  });
  CHECK(elements() == Ints{7, 7, 7, 0, 0, 0, 0, 0, 0, 1});
  CHECK(on_host(list)(9) == 1);

  const View<int**, LayoutRight, TestType> pairs("pairs", 5, 2);
  set_values(pairs, {1, 0, 2, 0, 3, 0, 4, 0, 5, 0});
  Kokkos::deep_copy(list, Kokkos::subview(pairs, ALL, 0));
  CHECK(elements() == Ints{1, 2, 3, 4, 5, 0, 0, 0, 0, 1});
  list.resize_serial(2);
  list.resize_serial(5);
  CHECK(elements() == Ints{1, 2, 0, 0, 0});
  REQUIRE_ABORTS_WITH(list.resize_serial(13), "its limit is 12");
  if (Kokkos::detail::check_bounds) REQUIRE_ABORTS_WITH(on_host(list)(5), "whose size is 5");
}

TEST_ON_EACH_SPACE("a DynamicView that shrinks frees its memory, and moves no element") {
  static std::uint64_t held = 0;
  namespace tools = Kokkos::Tools::Experimental;
  DynamicView<int*, TestType> list("list", 1 << 10, 1 << 23);
  held = 0;
  tools::set_allocate_data_callback(
      [](auto, const char*, const void*, std::uint64_t bytes) { held += bytes; });
  tools::set_deallocate_data_callback(
      [](auto, const char*, const void*, std::uint64_t bytes) { held -= bytes; });
  list.resize_serial(1 << 23);
  Kokkos::deep_copy(list, 7);
  const std::uint64_t full = held;
  list.resize_serial(1 << 22);
  const std::uint64_t half = held;
  list.resize_serial(1);
  tools::set_allocate_data_callback(nullptr);
  tools::set_deallocate_data_callback(nullptr);
  CHECK((full == 32 << 20 && half <= 19 << 20 && held <= 1 << 20));

  list.resize_serial(1 << 20);
  check_in_kernel<TestType>(KOKKOS_LAMBDA(int zero, int& failed) {
    EXPECT(list(zero) == 7 && list(1) == 0 && list((1 << 20) - 1) == 0);
  });
}

struct StartsAtNine {
  int value = 9;
};

TEST_ON_EACH_SPACE("a DynamicView constructs the elements that it gains") {
  DynamicView<StartsAtNine*, TestType> list("list", 4, 100);
  list.resize_serial(3);
  Kokkos::deep_copy(list, StartsAtNine{1});
  list.resize_serial(10);
  const auto host = on_host(list);
  CHECK(Ints{host(2).value, host(3).value, host(9).value} == Ints{1, 9, 9});
  CHECK(Kokkos::create_mirror(list)(0).value == 9);
}

TEST_CASE("an OffsetView converts to a View, whose indices begin at 0") {
  const Kokkos::Experimental::OffsetView<int*, Kokkos::HostSpace> shifted("shifted", {-2, 2});
  shifted(-2) = 7;
  const Kokkos::View<const int*, Kokkos::HostSpace> read_only = shifted;
  Kokkos::View<int*, Kokkos::HostSpace> plain(shifted);
  plain = shifted;
  CHECK((read_only(0) == 7 && plain.data() == shifted.data() && plain.use_count() == 3));
  static_assert(
      !std::is_constructible_v<Kokkos::View<int**, Kokkos::HostSpace>, decltype(shifted)>);
}
