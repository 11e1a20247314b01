// The types and the elements of subviews.
#include <type_traits>
#include <utility>

#include "support/kokkos.hpp"

using Kokkos::ALL;
using Kokkos::HostSpace;
using Kokkos::LayoutLeft;
using Kokkos::LayoutRight;
using Kokkos::LayoutStride;
using Kokkos::View;

namespace {

using All = Kokkos::ALL_t;
using Range = Kokkos::pair<int, int>;

template <class Data, class Layout, class Source, class... Slices>
constexpr bool gives =
    std::is_same_v<typename Kokkos::Subview<Source, Slices...>::data_type, Data> &&
    std::is_same_v<typename Kokkos::Subview<Source, Slices...>::array_layout, Layout>;

using Left = View<int***, LayoutLeft>;
using Right = View<int***, LayoutRight>;
static_assert(gives<int, LayoutLeft, Left, int, int, int>);
static_assert(gives<int*, LayoutLeft, Left, Range, int, int>);
static_assert(gives<int*, LayoutStride, Left, int, All, int>);
static_assert(gives<int**, LayoutLeft, Left, Range, Range, int>);
static_assert(gives<int***, LayoutLeft, Left, All, All, Range>);
static_assert(gives<int***, LayoutStride, Left, All, Range, All>);
static_assert(gives<int**, LayoutRight, Right, int, All, All>);
static_assert(gives<int**, LayoutStride, Right, All, All, int>);
static_assert(gives<int***, LayoutRight, Right, Range, All, All>);
static_assert(gives<const int[3], LayoutRight, View<const int* [3], LayoutRight>, int, All>);
static_assert(gives<int**, LayoutRight, View<int[2][3], LayoutRight>, All, Range>);

// Slice kinds 0, 1 and 2 are the index 1, the range from 1 to 3, and everything.
template <int Kind>
auto slice() {
  if constexpr (Kind == 0)
    return 1;
  else if constexpr (Kind == 1)
    return std::pair(1, 3);
  else
    return ALL;
}

template <int A, int B, int C, class Source>
bool slices_correctly(const Source& source) {
  const auto part = Kokkos::subview(source, slice<A>(), slice<B>(), slice<C>());
  const int kinds[] = {A, B, C};
  bool correct = part.data() == &source(A != 2, B != 2, C != 2);
  for (int r = 0, kept = 0; r < 3; ++r) {
    if (kinds[r] == 0) continue;
    correct &= part.extent(kept) == (kinds[r] == 1 ? 2 : source.extent(r));
    correct &= part.stride(kept++) == source.stride(r);
  }
  return correct;
}

template <class Source, int... N>
void check_every_slicing(const Source& source, std::integer_sequence<int, N...>) {
  const bool correct[] = {slices_correctly<N / 9, N / 3 % 3, N % 3>(source)...};
  for (const int n : {N...}) {
    CAPTURE(n);
    CHECK(correct[n]);
  }
}

}  // namespace

TEST_CASE("every mix of slices keeps the addresses of its elements") {
  const auto padded = Kokkos::view_alloc("padded", Kokkos::AllowPadding);
  constexpr std::make_integer_sequence<int, 27> all;
  check_every_slicing(View<int***, LayoutLeft, HostSpace>(padded, 17, 4, 5), all);
  check_every_slicing(View<int***, LayoutRight, HostSpace>(padded, 4, 5, 17), all);
}

TEST_CASE("a subview of a subview, at rank 8") {
  const View<int**** [3][3][3][3], LayoutLeft, HostSpace> whole("whole", 3, 3, 3, 3);
  const auto four = Kokkos::subview(whole, 1, ALL, 2, Range(1, 3), 0, ALL, Range(2, 3), 1);
  const auto two = Kokkos::subview(four, Range(1, 3), 1, ALL, 0);
  CHECK(&two(1, 2) == &whole(1, 2, 2, 2, 0, 2, 2, 1));
}

TEST_CASE("a subview shares the allocation, unless it is unmanaged") {
  View<int**, HostSpace> whole("whole", 3, 4);
  const View<int*, HostSpace> row(whole, 1, ALL);
  const auto unmanaged = Kokkos::subview<Kokkos::MemoryUnmanaged>(whole, 2, ALL);
  CHECK((unmanaged.use_count() == 0 && row.use_count() == 2));
  CHECK(Kokkos::subview(whole, Range(3, 3), ALL).empty());
  whole(1, 2) = 5;
  whole = {};
  CHECK((row(2) == 5 && row.label() == "whole" && row.use_count() == 1));
}

TEST_ON_EACH_SPACE("subviews inside a kernel") {
  const View<int**, TestType> matrix("matrix", 3, 4);
  Kokkos::parallel_for(
      Kokkos::RangePolicy<TestType>(0, 3), KOKKOS_LAMBDA(int i) {
        const auto tail = Kokkos::subview(matrix, i, Range(i, 4));
        tail(1) = tail.extent_int(0);
      });
  const auto host = Kokkos::create_mirror_view_and_copy(matrix);
  CHECK((host(0, 1) == 4 && host(1, 2) == 3 && host(2, 3) == 2));
}
