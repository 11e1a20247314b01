// Views with a layout or an accessor of the program's own.
#include <type_traits>
#include <utility>
#include <vector>

#include "support/custom_views.hpp"
#include "support/in_kernel.hpp"
#include "support/values.hpp"

using Kokkos::HostSpace;
using Kokkos::LayoutLeft;
using Kokkos::LayoutRight;
using Kokkos::View;
using support::Doubling;
using support::FixedPoint;
using support::Ints;
using support::values;
using Tiles = support::Tiled<2>;
using Shorts = std::vector<short>;

namespace KE = Kokkos::Experimental;

static_assert(KE::LayoutPolicy<Tiles> && KE::LayoutPolicy<Kokkos::layout_left>);
static_assert(KE::LayoutMapping<View<int**>::mapping_type> && !KE::LayoutMapping<LayoutLeft>);
static_assert(KE::AccessorPolicy<View<int*, Kokkos::MemoryTraits<Kokkos::Atomic>>::accessor_type>);

static_assert(sizeof(View<int**, Tiles>) == 32 && sizeof(View<const int*, Doubling>) == 24);
static_assert(std::is_same_v<View<const double*, FixedPoint>::reference_type, double>);

// A conversion never changes what an element reads as.
static_assert(std::is_convertible_v<View<int**, Tiles>, View<const int* [4], Tiles>>);
static_assert(!std::is_constructible_v<View<int**, Kokkos::LayoutStride>, View<int**, Tiles>>);
static_assert(!std::is_constructible_v<View<int*>, View<int*, support::Backwards>>);
static_assert(!std::is_constructible_v<View<const int*>, View<const int*, Doubling>>);

// Element (i, j) becomes 10 i + j.
template <class Matrix>
void number(const Matrix& matrix) {
  Kokkos::parallel_for(
      Kokkos::RangePolicy<typename Matrix::execution_space>(0, matrix.extent(0)),
      KOKKOS_LAMBDA(int i) {
        for (int j = 0; j < matrix.extent_int(1); ++j) matrix(i, j) = 10 * i + j;
      });
}

// The elements row after row, whatever the layout and the accessor.
template <class Matrix>
Ints rows_of(const Matrix& matrix) {
  const auto host = on_host(matrix);
  Ints all;
  for (std::size_t i = 0; i < host.extent(0); ++i)
    for (std::size_t j = 0; j < host.extent(1); ++j) all.push_back(static_cast<int>(host(i, j)));
  return all;
}

// What a View with FixedPoint stores.
template <class AnyView>
Shorts stored_in(const AnyView& view) {
  return values(View<short*, typename AnyView::device_type>(view.data(), view.span()));
}

const Ints& numbered() {
  static const Ints three_by_three{0, 1, 2, 10, 11, 12, 20, 21, 22};
  return three_by_three;
}

TEST_ON_EACH_SPACE("a View with a tiled layout is allocated, indexed and mirrored") {
  const View<int**, Tiles, TestType> tiled("tiled", 3, 3);
  CHECK((tiled.size() == 9 && tiled.span() == 16 && !tiled.span_is_contiguous()));
  number(tiled);
  CHECK(values(tiled) == Ints{0, 1, 10, 11, 2, 0, 12, 0, 20, 21, 0, 0, 22, 0, 0, 0});
  CHECK(rows_of(tiled) == numbered());

  const auto mirror = Kokkos::create_mirror(tiled);
  static_assert(std::is_same_v<typename decltype(mirror)::array_layout, Tiles>);
  Kokkos::deep_copy(mirror, tiled);
  mirror(2, 1) = 7;
  Kokkos::deep_copy(tiled, mirror);
  const View<const int* [3], Tiles, TestType> reader = tiled;
  check_in_kernel<TestType>(KOKKOS_LAMBDA(int zero, int& failed) {
    EXPECT(reader(2, zero + 1) == 7 && &tiled.to_mdspan()(1, 2) == &tiled(1, 2));
  });

  const View<int**, Tiles, TestType> alike("alike", tiled.mapping());
  CHECK((alike.extents() == tiled.extents() && alike != tiled && reader == tiled));
  CHECK(decltype(tiled)(tiled.to_mdspan()) == tiled);
  CHECK_FALSE(View<int**, Tiles, TestType>().is_allocated());
}

TEST_ON_EACH_SPACE("a tiled View is copied to and from any layout, in any memory") {
  const View<int**, Tiles, TestType> tiled("tiled", 3, 3);
  number(tiled);
  const View<long**, LayoutLeft, TestType> left("left", 3, 3);
  const View<int**, support::Tiled<3>, HostSpace> larger("larger", 3, 3);
  const View<int**, LayoutRight, HostSpace> right("right", 3, 3);
  Kokkos::deep_copy(left, tiled);
  Kokkos::deep_copy(larger, left);
  Kokkos::deep_copy(TestType(), right, larger);
  TestType().fence();
  CHECK(values(right) == numbered());

  Kokkos::deep_copy(tiled, 5);
  CHECK(values(tiled) == Ints{5, 5, 5, 5, 5, 0, 5, 0, 5, 5, 0, 0, 5, 0, 0, 0});
  Kokkos::deep_copy(TestType(), tiled, right);
  CHECK(rows_of(tiled) == numbered());

  const View<int**, Tiles, TestType> whole_tiles("whole tiles", 2, 4);
  number(whole_tiles);
  CHECK(rows_of(whole_tiles) == Ints{0, 1, 2, 3, 10, 11, 12, 13});
  const View<int**, LayoutRight, TestType> same_memory(whole_tiles.data(), 2, 4);
  Kokkos::deep_copy(same_memory, whole_tiles);
  CHECK(values(same_memory) == Ints{0, 1, 2, 3, 10, 11, 12, 13});
  REQUIRE_THROWS_CONTAINING(Kokkos::deep_copy(whole_tiles, tiled), "\"tiled\", of extents 3 x 3");
}

TEST_ON_EACH_SPACE("a tiled View is resized, and copied inside a kernel") {
  View<int**, Tiles, TestType> tiled("tiled", 3, 3);
  number(tiled);
  Kokkos::resize(tiled, 2, 5);
  CHECK(rows_of(tiled) == Ints{0, 1, 2, 0, 0, 10, 11, 12, 0, 0});

  const View<int**, LayoutRight, TestType> plain("plain", 2, 5);
  check_in_kernel<TestType>(KOKKOS_LAMBDA(int zero, int& failed) {
    KE::local_deep_copy(plain, tiled);
    KE::local_deep_copy(tiled, 4);
    EXPECT(plain(1, zero + 2) == 12 && tiled(1, 4) == 4);
  });
  Kokkos::realloc(tiled, 2, 5);
  CHECK(rows_of(tiled) == Ints(10, 0));
}

TEST_CASE("a View with a layout of the program's own checks its extents") {
  using Matrix = View<int**, Tiles, HostSpace>;
  REQUIRE_ABORTS_WITH(Matrix("m", 2, 2, 2), "\"m\": a View of rank 2");
  REQUIRE_THROWS_CONTAINING(Matrix("m", -1, 2), "-1 x 2 elements");
  REQUIRE_THROWS_CONTAINING(Matrix("m", 1LL << 32, 1LL << 32), "product overflows");
  if (Kokkos::detail::check_bounds) REQUIRE_ABORTS_WITH(Matrix("m", 3, 3)(0, 3), "out of bounds");
}

TEST_ON_EACH_SPACE("a View with a strided layout of mdspan's has strides and subviews") {
  const View<int**, Kokkos::layout_left, TestType> matrix("matrix", 3, 3);
  number(matrix);
  CHECK(matrix.stride(1) == 3);
  CHECK(rows_of(Kokkos::subview(matrix, std::pair(1, 3), std::pair(0, 2))) == Ints{10, 11, 20, 21});
}

TEST_ON_EACH_SPACE("a View with an accessor stores what the accessor writes, and mirrors it") {
  using Matrix = View<double**, LayoutRight, TestType, FixedPoint>;
  Matrix halves("halves", LayoutRight(3, 3), FixedPoint{0.5});
  CHECK(Matrix::required_allocation_size(3, 3) == 9 * sizeof(short));
  number(halves);
  CHECK(stored_in(halves) == Shorts{0, 2, 4, 20, 22, 24, 40, 42, 44});
  CHECK(rows_of(halves) == numbered());

  const auto mirror = Kokkos::create_mirror(halves);
  Kokkos::deep_copy(mirror, halves);
  mirror(1, 1) = 1.5;
  Kokkos::deep_copy(halves, mirror);
  const typename Matrix::const_type reader = halves;
  check_in_kernel<TestType>(KOKKOS_LAMBDA(int zero, int& failed) {
    EXPECT(reader(1, zero + 1) == 1.5 && halves.to_mdspan()(2, 0) == 20);
    EXPECT(Kokkos::subview(halves, Kokkos::ALL_t(), 2)(1) == 12);
  });
  double corner = 0;
  Kokkos::deep_copy(corner, Kokkos::subview(halves, 2, 2));
  CHECK(corner == 22);

  Kokkos::resize(halves, 1, 4);
  CHECK(rows_of(halves) == Ints{0, 1, 2, 0});
  Kokkos::realloc(halves, 1, 2);
  Kokkos::deep_copy(halves, 3);
  CHECK(stored_in(halves) == Shorts{6, 6});
}

TEST_ON_EACH_SPACE("a copy between Views with different accessors copies the values") {
  const View<double**, TestType> plain("plain", 3, 3);
  number(plain);
  using Tiled = View<double**, Tiles, HostSpace, FixedPoint>;
  const Tiled quarters("quarters", Tiled::mapping_type(Tiled::extents_type(3, 3)),
                       FixedPoint{0.25});
  const View<double**, LayoutRight, TestType, FixedPoint> units("units", 3, 3);
  Kokkos::deep_copy(quarters, plain);
  CHECK(quarters.data()[3] == 44);
  Kokkos::deep_copy(units, quarters);
  CHECK(stored_in(units) == Shorts{0, 1, 2, 10, 11, 12, 20, 21, 22});

  const View<int*, TestType> stored("stored", 2);
  support::set_values(stored, {1, 2});
  const View<const int*, TestType, Doubling> doubled(stored.data(), 2);
  CHECK(on_host(doubled)(1) == 4);
  Kokkos::deep_copy(stored, doubled);
  CHECK(values(stored) == Ints{2, 4});
}

TEST_ON_EACH_SPACE("a class that is derived from a View is mirrored as that View") {
  struct Field : View<int*, TestType> {
    using View<int*, TestType>::View;
  };
  const Field field("field", 2);
  Kokkos::deep_copy(field, 3);
  CHECK(Kokkos::create_mirror_view_and_copy(field)(1) == 3);
  CHECK(Kokkos::create_mirror(field).label() == "field_mirror");
}
