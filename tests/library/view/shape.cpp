// Extents, strides and offsets: ranks, layouts, static extents and padding.
#include <cstddef>
#include <type_traits>
#include <utility>

#include "support/kokkos.hpp"

using Kokkos::LayoutLeft;
using Kokkos::LayoutRight;
using Kokkos::LayoutStride;
using Kokkos::View;

// Every View is copied into every kernel that uses it, so its size matters.
static_assert(sizeof(View<double*>) == 24);
static_assert(sizeof(View<double**>) == 40);
static_assert(sizeof(View<double***>) == 48);
static_assert(sizeof(View<double* [3]>) == 32);

static_assert(View<int** [3][4]>::rank() == 4 && View<int** [3][4]>::rank_dynamic == 2);
static_assert(View<int* [3][4]>::static_extent(1) == 3 && View<int* [3][4]>::static_extent(2) == 4);
static_assert(View<int* [3]>::required_allocation_size(5) == 15 * sizeof(int));

namespace {

template <class Layout, class Space, std::size_t Rank>
using OfRank = View<typename Kokkos::detail::SpellDynamicData<int, Rank>::type, Layout, Space>;

// Extent r is r + 2. The element that is looked up has the indices 1, 2, 3 and so on.
template <class Layout, class Space, std::size_t... R>
void check_rank(std::index_sequence<R...>) {
  constexpr std::size_t rank = sizeof...(R);
  CAPTURE(rank);
  const OfRank<Layout, Space, rank> view("view", (R + 2)...);
  std::size_t size = 1;
  std::size_t offset = 0;
  for (std::size_t n = 0; n != rank; ++n) {
    const std::size_t r = std::is_same_v<Layout, LayoutLeft> ? n : rank - 1 - n;
    CHECK((view.extent(r) == r + 2 && view.stride(r) == size));
    offset += (r + 1) * size;
    size *= r + 2;
  }
  CHECK((view.size() == size && view.span() == size && view.span_is_contiguous()));
  CHECK(view.extent(rank) == 1);
  CHECK(view.stride(rank) == (std::is_same_v<Layout, LayoutLeft> ? size : 1));

  const auto host = Kokkos::create_mirror_view(view);
  const OfRank<LayoutStride, typename decltype(host)::device_type, rank> strided = host;
  CHECK(&host((R + 1)...) == host.data() + offset);
  CHECK(&strided((R + 1)...) == host.data() + offset);
  CHECK(&host.access((R + 1)...) == host.data() + offset);
}

template <class Layout, class Space, std::size_t... Rank>
void check_ranks() {
  (check_rank<Layout, Space>(std::make_index_sequence<Rank>{}), ...);
}

}  // namespace

TEST_CASE("dense layouts at every rank") {
  check_ranks<LayoutLeft, Kokkos::DefaultExecutionSpace, 0, 1, 2, 3, 5, 8>();
  check_ranks<LayoutRight, Kokkos::DefaultExecutionSpace, 0, 1, 2, 4, 6, 7, 8>();
}

TEST_ON_EACH_SPACE("a kernel addresses elements as the host does") {
  const View<int** [2], LayoutLeft, TestType> left("left", 2, 3);
  const View<int*** [2][1][1][1][2], LayoutRight, TestType> right("right", 2, 1, 3);
  const View<int**, LayoutStride, TestType> strided("strided", LayoutStride(2, 2, 3, 5));
  const View<int, TestType> single("single");
  Kokkos::parallel_for(
      Kokkos::RangePolicy<TestType>(0, 1), KOKKOS_LAMBDA(int) {
        left(1, 2, 0) = 1;
        right(1, 0, 1, 0, 0, 0, 0, 1) = 2;
        strided(1, 1) = 3;
        single() = static_cast<int>(left.size() + right.extent(2) + strided.span());
      });
  CHECK(Kokkos::create_mirror_view_and_copy(left).data()[5] == 1);
  CHECK(Kokkos::create_mirror_view_and_copy(right).data()[17] == 2);
  CHECK(Kokkos::create_mirror_view_and_copy(strided).data()[7] == 3);
  CHECK(Kokkos::create_mirror_view_and_copy(single)() == 12 + 3 + 13);
}

TEST_CASE("a default View is empty") {
  const View<int**> dynamic;
  CHECK((!dynamic.is_allocated() && dynamic.empty() && dynamic.span() == 0));
  CHECK((dynamic.label().empty() && dynamic.use_count() == 0));
  const View<int[2][3]> fixed;
  CHECK((fixed.extent(1) == 3 && fixed.empty()));
}

TEST_CASE("static extents may be repeated, but not contradicted") {
  constexpr std::size_t unused = KOKKOS_IMPL_CTOR_DEFAULT_ARG;
  using Triples = View<int* [3]>;
  CHECK(Triples("short", 2).size() == 6);
  CHECK(Triples("full", 2, 3).size() == 6);
  CHECK(Triples("eight", 2, unused, unused, unused, unused, unused, unused, unused).size() == 6);
  CHECK(Triples("layout", Triples::array_layout(2)).size() == 6);
  REQUIRE_ABORTS_WITH(Triples("wrong", 2, 4), "any x 3 cannot be given the extents (2, 4)");
  REQUIRE_ABORTS_WITH(View<int**>("too few", 2), "any x any");
}

TEST_ON_EACH_SPACE("an extent beyond the rank is refused, unless it is unset, 0 or 1") {
  using Line = View<int*, LayoutRight, TestType>;
  using Single = View<int, TestType>;
  CHECK(Line("line", 10, 1, 0, KOKKOS_IMPL_CTOR_DEFAULT_ARG).size() == 10);
  CHECK(Line("line", LayoutRight(10, 1, 0)).size() == 10);
  CHECK((Line("label alone").empty() && Single("single", 1).size() == 1));

  const char* const refusal =
      "\"v\": a View of rank 1 and extents any cannot be given the extents (10, 5)";
  REQUIRE_ABORTS_WITH(Line("v", 10, 5), refusal);
  REQUIRE_ABORTS_WITH(Line(Kokkos::view_alloc("v"), LayoutRight(10, 5)), refusal);
  REQUIRE_ABORTS_WITH(Single("v", 100),
                      "\"v\": a View of rank 0 cannot be given the extents (100)");
  Line line("v", 50);
  REQUIRE_ABORTS_WITH(Kokkos::resize(line, 10, 5), refusal);
  REQUIRE_ABORTS_WITH(Kokkos::realloc(line, LayoutRight(10, 5)), refusal);
  REQUIRE_ABORTS_WITH(Line(line.data(), 10, 5), "cannot be given the extents (10, 5)");
  REQUIRE_ABORTS_WITH(Line::shmem_size(10, 5), "cannot be given the extents (10, 5)");
}

TEST_CASE("LayoutStride") {
  const View<int, LayoutStride> single("single", LayoutStride());
  CHECK(single.span() == 1);

  const int order[] = {1, 2, 0};
  const int extents[] = {2, 3, 4};
  const View<int***, LayoutStride> permuted("p", LayoutStride::order_dimensions(3, order, extents));
  std::size_t strides[4];
  permuted.stride(strides);
  CHECK((strides[0] == 12 && strides[1] == 1 && strides[2] == 3 && strides[3] == 24));
  CHECK(permuted.span_is_contiguous());
  CHECK(!View<int*, LayoutStride>("gaps", LayoutStride(3, 2)).span_is_contiguous());
}

TEST_CASE("padding starts each row on a cache line, and survives layout()") {
  const auto options = Kokkos::view_alloc("padded", Kokkos::AllowPadding);
  const View<double**, LayoutLeft> left(options, 9, 3);
  CHECK((left.stride(1) == 16 && left.span() == 41 && left.size() == 27));
  CHECK(View<double**, LayoutLeft>("alike", left.layout()).stride(1) == 16);
  const View<double***, LayoutRight> right(options, 2, 3, 9);
  CHECK((right.stride(0) == 48 && right.stride(1) == 16));
  CHECK(View<double**, LayoutLeft>(options, 3, 9).span_is_contiguous());
  CHECK(View<double**, LayoutLeft>("plain", 9, 3).span_is_contiguous());
}

TEST_CASE("offsets have 64 bits, whatever the type of the indices") {
  const View<char***, LayoutLeft> huge(nullptr, 4096, 33, 32768);
  constexpr std::size_t size = std::size_t{4096} * 33 * 32768;
  CHECK(huge.span() == size);
  CHECK(Kokkos::detail::ViewAccess::mapping(huge).offset(4095, 32, 32767) == size - 1);
  CHECK(decltype(huge)::required_allocation_size(4096, 33, 32768) == size);
}
