// submdspan: the layout, the extents and the elements of its result.
#include <array>
#include <tuple>
#include <type_traits>
#include <utility>

#include "support/in_kernel.hpp"

using Kokkos::dynamic_extent;
using Kokkos::full_extent;
using Kokkos::full_extent_t;
using Range = Kokkos::pair<int, int>;
template <int N>
using Constant = std::integral_constant<int, N>;

namespace {

template <class Layout>
using Cube = Kokkos::mdspan<int, Kokkos::extents<int, dynamic_extent, 4, 5>, Layout>;
template <class Layout, class... Slices>
using Part = decltype(Kokkos::submdspan(Cube<Layout>(), Slices()...));
template <class Expected, class Layout, class... Slices>
constexpr bool gives = std::is_same_v<typename Part<Layout, Slices...>::layout_type, Expected>;

using Left = Kokkos::layout_left;
using Right = Kokkos::layout_right;
using Strided = Kokkos::layout_stride;
static_assert(gives<Right, Right, int, Range, full_extent_t> && gives<Right, Right, int, int, int>);
static_assert(gives<Left, Left, full_extent_t, Range, int> &&
              gives<Strided, Left, int, Range, int>);
static_assert(gives<Kokkos::Experimental::layout_right_padded<>, Right, Range, int, Range>);
static_assert(gives<Strided, Right, int, int, Kokkos::strided_slice<int, int, int>>);
static_assert(gives<Strided, Strided, int, int, int>);
static_assert(std::is_same_v<
              Part<Right, std::pair<Constant<1>, Constant<3>>, full_extent_t, Range>::extents_type,
              Kokkos::extents<int, 2, 4, dynamic_extent>>);
static_assert(Kokkos::submdspan_extents(Kokkos::extents<int, 9>(), Kokkos::strided_slice{1, 7, 3})
                  .extent(0) == 3);

template <class Layout>
KOKKOS_FUNCTION bool parts_are_right(int zero) {
  int data[60] = {};
  const Cube<Layout> cube(data, 3 + zero);
  const auto plane = Kokkos::submdspan(cube, Range(1, 3), 2, Range(1, 4));
  const auto sparse = Kokkos::submdspan(cube, full_extent, Kokkos::strided_slice{1, 3, 2}, 4);
  const auto line = Kokkos::submdspan(plane, 1, full_extent);
  const auto nothing = Kokkos::submdspan(cube, Range(3, 3), full_extent, Range(5, 5));
  return plane.extent(0) == 2 && plane.extent(1) == 3 && &plane(1, 2) == &cube(2, 2, 3) &&
         sparse.extent(1) == 2 && &sparse(2, 1) == &cube(2, 3, 4) && &line(1) == &cube(2, 2, 2) &&
         &Kokkos::submdspan(cube, 1, 2, 3)() == &cube(1, 2, 3) && nothing.empty() &&
         nothing.data_handle() == data + 60;
}

}  // namespace

TEST_ON_EACH_SPACE("submdspan refers to the elements that its slices name") {
  check_in_kernel<TestType>(KOKKOS_LAMBDA(int zero, int& failed) {
    EXPECT(parts_are_right<Left>(zero));
    EXPECT(parts_are_right<Right>(zero));
  });
}

TEST_CASE("submdspan takes the standard pairs, and keeps a View's padding") {
  const Kokkos::View<int***, Kokkos::LayoutRight, Kokkos::HostSpace> view(
      Kokkos::view_alloc("padded", Kokkos::AllowPadding), 3, 4, 21);
  const auto part = Kokkos::submdspan(view.to_mdspan(), std::tuple(1, 3), full_extent, full_extent);
  CHECK(&part(1, 3, 20) == &view(2, 3, 20));
  CHECK(&Kokkos::submdspan(part, 1, std::array{1, 3}, std::pair(2, 9))(1, 6) == &view(2, 2, 8));
}
