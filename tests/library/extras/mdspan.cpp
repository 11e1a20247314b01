// mdspan and its layouts, and the conversions between it and View.
#include "support/custom_views.hpp"

#include <array>
#include <type_traits>

namespace {

using Kokkos::dextents;
using Kokkos::dynamic_extent;
using Kokkos::extents;
using Kokkos::layout_left;
using Kokkos::layout_right;
using Kokkos::layout_stride;
using Kokkos::mdspan;
using Kokkos::Experimental::layout_left_padded;
using Kokkos::Experimental::layout_right_padded;

template <class From, class To>
constexpr bool only_explicit =
    std::is_constructible_v<To, From> && !std::is_convertible_v<From, To>;

using Mixed = extents<int, 2, dynamic_extent, 4>;
static_assert(Mixed::rank() == 3 && Mixed::rank_dynamic() == 1 && Mixed::static_extent(2) == 4);
static_assert(Mixed(3) == Mixed(2, 3, 4) && Mixed(3) == extents(2, 3, 4) && Mixed(3) != Mixed(5));
static_assert(Mixed(std::array{3}) == Mixed(Kokkos::Array{2, 3, 4}) && Mixed(3) != extents(2, 3));
static_assert(std::is_convertible_v<Mixed, dextents<long, 3>>);
static_assert(only_explicit<dextents<int, 3>, Mixed> && only_explicit<Mixed, dextents<short, 3>>);
static_assert(!std::is_constructible_v<Mixed, extents<int, 1, 3, 4>>);
static_assert(!std::is_constructible_v<Mixed, dextents<int, 2>>);

constexpr layout_left::mapping left(Mixed(3));
constexpr layout_right::mapping right(Mixed(3));
constexpr layout_stride::mapping strided(Mixed(3), std::array{100, 1, 10});
constexpr layout_left_padded<8>::mapping<Mixed> left_padded(Mixed(3));
constexpr layout_right_padded<>::mapping<Mixed> right_padded(Mixed(3), 3);
static_assert(layout_left_padded<>::mapping<extents<int, 3, 2>>({}, 4).stride(1) == 4);
static_assert(left(1, 2, 1) == 11 && right(1, 2, 1) == 21 && strided(1, 2, 1) == 112);
static_assert(left_padded(1, 2, 1) == 41 && right_padded.strides() == std::array{18, 6, 1});
static_assert(left.required_span_size() == 24 && strided.required_span_size() == 133);
static_assert(left.is_exhaustive() && !strided.is_exhaustive() && !left_padded.is_exhaustive());
static_assert(layout_stride::mapping<Mixed>(left_padded) == left_padded && left != right);
static_assert(layout_right::mapping<extents<int>>().required_span_size() == 1);
static_assert(layout_left::mapping(Mixed(0)).required_span_size() == 0);

template <class Layout, class Element = int>
using Matrix = mdspan<Element, dextents<std::size_t, 2>, Layout>;
using Left = Kokkos::View<int**, Kokkos::LayoutLeft, Kokkos::HostSpace>;
using Unmanaged =
    Kokkos::View<int**, Kokkos::LayoutLeft, Kokkos::HostSpace, Kokkos::MemoryUnmanaged>;
static_assert(std::is_trivially_copyable_v<Matrix<layout_stride>>);
static_assert(std::is_same_v<Left::mdspan_type, Matrix<layout_left_padded<>>>);
static_assert(
    std::is_same_v<Kokkos::View<int* [3]>::extents_type, extents<std::size_t, dynamic_extent, 3>>);
static_assert(std::is_convertible_v<Left, Matrix<layout_left, const int>>);
static_assert(std::is_convertible_v<Left, Matrix<layout_stride>>);
static_assert(!std::is_convertible_v<Left, Matrix<layout_right>>);
static_assert(!std::is_convertible_v<Left::const_type, Matrix<layout_left>>);
static_assert(!std::is_convertible_v<Left, mdspan<int, dextents<std::size_t, 1>>>);
static_assert(only_explicit<Left::mdspan_type, Left>);
static_assert(std::is_convertible_v<Left::mdspan_type, Unmanaged>);
static_assert(only_explicit<Matrix<layout_stride>, Unmanaged>);
static_assert(!std::is_constructible_v<Unmanaged, Matrix<layout_right>>);

using support::Doubling;

// Counts the elements at which a View, its mdspan and the View made from that are one object.
template <class View>
int agreeing_elements(const View& view) {
  const auto span = view.to_mdspan();
  int agreeing = 0;
  Kokkos::parallel_reduce(
      Kokkos::RangePolicy<typename View::execution_space>(0, view.extent(0)),
      KOKKOS_LAMBDA(int i, int& count) {
        const mdspan<const int, dextents<std::size_t, 3>, layout_stride> general = view;
        const View again(span);
        for (std::size_t j = 0; j < span.extent(1); ++j)
          for (std::size_t k = 0; k < span.extent(2); ++k) {
            const int* const element = &view(i, j, k);
            if (element == &span(i, j, k) && element == &general(i, j, k) &&
                element == &again(i, j, k))
              ++count;
          }
      },
      agreeing);
  return agreeing;
}

}  // namespace

TEST_ON_EACH_SPACE("A View and its mdspan address the same elements") {
  const auto padded = Kokkos::view_alloc("padded", Kokkos::AllowPadding);
  const Kokkos::View<int** [2], Kokkos::LayoutLeft, TestType> columns(padded, 19, 3);
  const Kokkos::View<int***, Kokkos::LayoutRight, TestType> rows(padded, 2, 3, 19);
  CHECK(agreeing_elements(columns) == 114);
  CHECK(agreeing_elements(rows) == 114);
  CHECK(agreeing_elements(Kokkos::subview(rows, Kokkos::ALL, std::pair(1, 3), std::pair(2, 7))) ==
        20);
}

TEST_CASE("An mdspan wraps plain memory, and converts to an unmanaged View") {
  int data[] = {0, 1, 2, 3, 4, 5};
  const mdspan matrix(&data[0], 2, 3);
  static_assert(std::is_same_v<decltype(matrix), const Matrix<layout_right>>);
  CHECK(matrix(1, 0) == 3);
  CHECK(matrix[std::array{1, 2}] == 5);
  CHECK(matrix.size() == 6);
  CHECK(mdspan(&data[0], extents<int, 6>())[4] == 4);
  CHECK(mdspan(&data[0], std::array{3, 2})(2, 0) == 4);
  CHECK(mdspan(&data[0], layout_left::mapping(extents(2, 3)))(0, 2) == 4);
  CHECK(mdspan(&data[0], matrix.mapping(), Doubling())(1, 1) == 8);
  CHECK(Matrix<layout_left>().empty());

  const Kokkos::View<const int**, Kokkos::HostSpace> view = matrix;
  CHECK(view(1, 1) == 4);
  CHECK(view.use_count() == 0);
  CHECK(view.to_mdspan(Doubling())(1, 2) == 10);
  const Kokkos::View<int, Kokkos::HostSpace> scalar(mdspan<int, extents<int>>(data + 2));
  CHECK(scalar.to_mdspan()() == 2);

  const Matrix<layout_stride> general = matrix;
  REQUIRE_ABORTS_WITH(Unmanaged{general}, "strides that its layout does not allow");
  REQUIRE_ABORTS_WITH((mdspan<int, extents<int, 3, 2>>{matrix}), "differs from its static one");
}

TEST_ON_EACH_SPACE("The mdspan of an Atomic View is atomic") {
  using Counts = Kokkos::View<int*, TestType, Kokkos::MemoryTraits<Kokkos::Atomic>>;
  const Counts counts("counts", 1);
  const auto span = counts.to_mdspan();
  static_assert(std::is_same_v<decltype(span(0)), decltype(counts(0))>);
  static_assert(std::is_same_v<decltype(span), const typename Counts::mdspan_type>);
  Kokkos::parallel_for(
      Kokkos::RangePolicy<TestType>(0, 100000), KOKKOS_LAMBDA(int) { span(0) += 1; });
  CHECK(Kokkos::create_mirror_view_and_copy(counts)(0) == 100000);

  const mdspan<const int, dextents<std::size_t, 1>, layout_stride> plain = counts;
  CHECK((plain.data_handle() == counts.data() && Counts(span) == counts));
}
