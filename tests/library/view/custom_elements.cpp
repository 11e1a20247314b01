// Views whose element type chooses their accessor.
#include <Kokkos_DynRankView.hpp>

#include <type_traits>
#include <utility>

#include "support/derivatives.hpp"
#include "support/in_kernel.hpp"
#include "support/values.hpp"

using derivatives::Number;
using Kokkos::ALL;
using Kokkos::LayoutLeft;
using Kokkos::LayoutRight;
using Kokkos::View;
using support::Ints;

static_assert(std::is_same_v<View<const Number*>::pointer_type, const double*>);
static_assert(std::is_convertible_v<View<Number*>, View<const Number*>>);
static_assert(std::is_same_v<decltype(Kokkos::common_view_alloc_prop(View<int*>(),
                                                                     View<float**>()))::value_type,
                             float>);

// Element (i, j) becomes the square of x = 10 i + j, with the derivatives 2x and 4x.
template <class Matrix>
void square(const Matrix& matrix) {
  Kokkos::parallel_for(
      Kokkos::RangePolicy<typename Matrix::execution_space>(0, matrix.extent(0)),
      KOKKOS_LAMBDA(int i) {
        for (int j = 0; j < matrix.extent_int(1); ++j) {
          const Number x{{10.0 * i + j, 1, 2}};
          matrix(i, j) = x * x;
        }
      });
}

// The parts of one element.
template <class Array, class... Index>
Ints parts_of(const Array& array, Index... index) {
  const auto host = on_host(array);
  Ints parts;
  for (std::size_t k = 0; k < host.accessor().width; ++k)
    parts.push_back(static_cast<int>(host(index...)[k]));
  return parts;
}

template <class Space, class Layout, class Other>
void check_copies() {
  const View<Number**, Layout, Space> a("a", 3, 4, 3);
  CHECK(parts_of(a, 2, 3) == Ints{0, 0, 0});
  square(a);
  CHECK(parts_of(a, 1, 2) == Ints{144, 24, 48});

  const View<Number**, Other, Kokkos::HostSpace> turned(
      Kokkos::view_alloc("turned", Kokkos::Impl::AccessorArg_t{3}), 3, 4);
  Kokkos::deep_copy(turned, View<const Number**, Layout, Space>(a));
  CHECK(parts_of(turned, 2, 1) == Ints{441, 42, 84});

  // Either is contiguous in one of the layouts, but is not all of a block.
  CHECK(parts_of(Kokkos::subview(a, 2, ALL), 1) == Ints{441, 42, 84});
  CHECK(parts_of(Kokkos::subview(a, ALL, 1), 2) == Ints{441, 42, 84});
  Kokkos::deep_copy(Kokkos::subview(a, ALL, 0), Kokkos::subview(turned, ALL, 2));
  Kokkos::deep_copy(Kokkos::subview(a, 0, ALL), Number{{7, 8, 9}});
  CHECK(parts_of(a, 1, 0) == Ints{144, 24, 48});
  CHECK(parts_of(a, 1, 1) == Ints{121, 22, 44});
  CHECK(parts_of(a, 0, 3) == Ints{7, 8, 9});

  Kokkos::deep_copy(Kokkos::subview(a, 2, std::pair(1, 4)), Kokkos::subview(a, 2, std::pair(0, 3)));
  Number last;
  Kokkos::deep_copy(last, Kokkos::subview(a, 2, 3));
  CHECK(last.part[2] == 88);
}

TEST_ON_EACH_SPACE("numbers with derivatives are mirrored, sliced, filled and copied whole") {
  check_copies<TestType, LayoutLeft, LayoutRight>();
  check_copies<TestType, LayoutRight, LayoutLeft>();
}

TEST_ON_EACH_SPACE("resize keeps the width of an element unless it is given another") {
  View<Number**, LayoutLeft, TestType> a("a", 2, 3, 3);
  square(a);
  Kokkos::resize(a, 40, 5);
  CHECK(parts_of(a, 1, 2) == Ints{144, 24, 48});
  CHECK(parts_of(a, 39, 4) == Ints{0, 0, 0});
  Kokkos::resize(a, 40, 5, 4);
  CHECK(parts_of(a, 1, 2) == Ints{144, 24, 48, 0});
  Kokkos::realloc(a, 40, 5);
  CHECK(parts_of(a, 1, 2) == Ints{0, 0, 0, 0});
  CHECK_THROWS_AS((View<Number*, TestType>("wide", 8, -2)), Kokkos::Experimental::BadAlloc);
}

TEST_ON_EACH_SPACE("a View made from a data handle keeps the memory alive") {
  using Vector = View<Number*, LayoutRight, TestType>;
  Vector tail;
  {
    const Vector whole("whole", 5, 2);
    Kokkos::deep_copy(Kokkos::subview(whole, 4), Number{{5, 6}});
    tail = Vector(whole.accessor().offset(whole.data_handle(), 3), 2, whole.accessor());
  }
  CHECK(tail.use_count() == 1);
  CHECK(parts_of(tail, 1) == Ints{5, 6});
}

TEST_ON_EACH_SPACE("scratch Views have room for the derivatives") {
  using Scratch = View<Number*, typename TestType::scratch_memory_space>;
  using Policy = Kokkos::TeamPolicy<TestType>;
  int apart = 0;
  Kokkos::parallel_reduce(
      Policy(1, 1).set_scratch_size(0, Kokkos::PerTeam(2 * Scratch::shmem_size(5, 3))),
      KOKKOS_LAMBDA(const typename Policy::member_type& team, int& distance) {
        const Scratch first(team.team_scratch(0), 5, 3), second(team.team_scratch(0), 5, 3);
        distance += static_cast<int>(second.data() - first.data());
      },
      apart);
  CHECK(apart == 15);
}

template <class Space, class Layout>
void check_dynamic_rank() {
  Kokkos::DynRankView<Number, Layout, Space> a("a", 3, 4, 3);
  REQUIRE(a.rank() == 2);
  square(a);
  CHECK(parts_of(a, 1, 2) == Ints{144, 24, 48});
  CHECK(parts_of(a.template as_view<2>(), 2, 1) == Ints{441, 42, 84});
  CHECK(parts_of(Kokkos::subview(a, ALL, 1), 2) == Ints{441, 42, 84});
  Kokkos::resize(a, 5, 6, 3);
  CHECK(parts_of(a, 2, 1) == Ints{441, 42, 84});
}

TEST_ON_EACH_SPACE("a DynRankView takes its last number as the width") {
  check_dynamic_rank<TestType, LayoutLeft>();
  check_dynamic_rank<TestType, LayoutRight>();
}
