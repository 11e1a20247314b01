// resize and realloc.
#include "support/values.hpp"

using Kokkos::LayoutRight;
using Kokkos::View;
using Kokkos::view_alloc;
using Kokkos::WithoutInitializing;
using support::Ints;
using support::set_values;
using support::values;

namespace {

struct NoDefault {
  NoDefault() = delete;
  int value;
};

struct StartsAtNine {
  int value = 9;
};

// A copy of one points to the original.
struct KnowsItsPlace {
  const KnowsItsPlace* self = this;
};

struct Owner {
  View<int*, Kokkos::HostSpace> own{"own", 3};
};

}  // namespace

TEST_ON_EACH_SPACE("resize keeps the overlap and the label") {
  View<int**, LayoutRight, TestType> matrix("matrix", 2, 3);
  set_values(matrix, {1, 2, 3, 4, 5, 6});
  const auto old = matrix;

  Kokkos::resize(matrix, 2, 3);
  CHECK(matrix == old);
  Kokkos::resize(matrix, 3, 2);
  CHECK(values(matrix) == Ints{1, 2, 4, 5, 0, 0});
  Kokkos::resize(view_alloc(TestType()), matrix, LayoutRight(2, 4));
  CHECK(values(matrix) == Ints{1, 2, 0, 0, 4, 5, 0, 0});
  Kokkos::resize(WithoutInitializing, matrix, 2, 1);
  CHECK(values(matrix) == Ints{1, 4});
  Kokkos::resize(matrix, 0, 1);
  CHECK(matrix.empty());

  CHECK(matrix.label() == "matrix");
  CHECK(values(old) == Ints{1, 2, 3, 4, 5, 6});
}

TEST_ON_EACH_SPACE("resize takes eight extents, static extents and strides") {
  constexpr std::size_t unused = KOKKOS_IMPL_CTOR_DEFAULT_ARG;
  View<int* [2], TestType> pairs;
  Kokkos::resize(pairs, 1, unused, unused, unused, unused, unused, unused, unused);
  CHECK(values(pairs) == Ints{0, 0});
  Kokkos::resize(pairs, 3, 2);
  CHECK(pairs.size() == 6);
  REQUIRE_ABORTS_WITH(Kokkos::resize(pairs, 3, 5), "any x 2");

  View<int*, Kokkos::LayoutStride, TestType> spaced("spaced", Kokkos::LayoutStride(2, 1));
  set_values(spaced, {1, 2});
  Kokkos::resize(spaced, Kokkos::LayoutStride(2, 3));
  CHECK(values(spaced) == Ints{1, 0, 0, 2});
}

TEST_ON_EACH_SPACE("a resize that fails leaves the View as it was") {
  View<int*, TestType> small("small", 2);
  REQUIRE_THROWS_CONTAINING(Kokkos::resize(small, -1), "\"small\"");
  CHECK(values(small) == Ints{0, 0});
}

TEST_ON_EACH_SPACE("resize and realloc of a View of Views count references") {
  using Inner = View<int*, TestType>;
  const auto sequential = view_alloc(Kokkos::SequentialHostInit);
  const Inner inner("inner", 1);
  View<Inner*, Kokkos::HostSpace> outer(sequential, 2);
  outer(0) = outer(1) = inner;
  Kokkos::resize(sequential, outer, 3);
  CHECK(inner.use_count() == 3);
  Kokkos::resize(outer, 1);
  CHECK(inner.use_count() == 2);
  Kokkos::realloc(sequential, outer, 1);
  CHECK(inner.use_count() == 1);
}

TEST_ON_EACH_SPACE("realloc drops the contents, and keeps the memory if the extents stay") {
  View<int*, TestType> list("list", 2);
  const int* const memory = list.data();
  set_values(list, {1, 2});
  Kokkos::realloc(WithoutInitializing, list, 2);
  CHECK(values(list) == Ints{1, 2});
  Kokkos::realloc(list, 2);
  CHECK(values(list) == Ints{0, 0});
  CHECK(list.data() == memory);

  set_values(list, {1, 2});
  Kokkos::realloc(view_alloc(TestType()), list, typename TestType::array_layout(3));
  CHECK(values(list) == Ints{0, 0, 0});
  CHECK(list.label() == "list");
}

TEST_ON_EACH_SPACE("realloc constructs elements only if asked") {
  View<StartsAtNine*, TestType> nines("nines", 1);
  Kokkos::deep_copy(nines, StartsAtNine{1});
  Kokkos::realloc(nines, 1);
  CHECK(values(nines)[0].value == 9);

  View<NoDefault*, TestType> raw;
  Kokkos::realloc(WithoutInitializing, raw, 4);
  Kokkos::resize(WithoutInitializing, raw, 5);
  CHECK(raw.size() == 5);
}

TEST_ON_EACH_SPACE("realloc to the same extents constructs each element") {
  View<KnowsItsPlace*, TestType> places("places", 3);
  const KnowsItsPlace* const memory = places.data();
  Kokkos::deep_copy(places, KnowsItsPlace());
  Kokkos::realloc(places, 3);
  CHECK(places.data() == memory);
  for (int i = 0; i < 3; ++i) CHECK(values(places)[i].self == memory + i);

  const auto sequential = view_alloc(Kokkos::SequentialHostInit);
  View<Owner*, Kokkos::HostSpace> owners(sequential, 2);
  const auto earlier = owners(0).own;
  Kokkos::realloc(sequential, owners, 2);
  CHECK(owners(0).own.data() != owners(1).own.data());
  CHECK((earlier.use_count() == 1 && owners(1).own.use_count() == 1));
}

TEST_ON_EACH_SPACE("realloc frees before it allocates") {
  static int live = 0;
  static int most = 0;
  namespace Tools = Kokkos::Tools::Experimental;
  View<int*, TestType> list("list", 2);
  live = most = 1;
  Tools::set_allocate_data_callback(
      [](auto, const char*, const void*, std::uint64_t) { most = Kokkos::max(most, ++live); });
  Tools::set_deallocate_data_callback(
      [](auto, const char*, const void*, std::uint64_t) { --live; });
  Kokkos::realloc(list, 3);
  Tools::set_allocate_data_callback(nullptr);
  Tools::set_deallocate_data_callback(nullptr);
  CHECK(most == 1);
  CHECK(list.size() == 3);
}
