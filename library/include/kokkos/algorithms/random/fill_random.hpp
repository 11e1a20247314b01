// fill_random. Each element has a stream of its own, numbered by its place in LayoutRight order, so
// the values depend on neither the threads, the layout nor the back end.
#pragma once

#include <kokkos/algorithms/random/pool.hpp>
#include <kokkos/algorithms/random/rand.hpp>
#include <kokkos/copy/deep_copy.hpp>
#include <kokkos/parallel/parallel_for.hpp>

#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace Kokkos {
namespace detail {

// The dimensions of an array in the order of memory, fastest first, and merged where possible.
// The axes that are left over have a count of 1.
struct FillPlan {
  struct Axis {
    std::size_t count, stride, stream_stride;
  };
  Axis axis[max_rank];
  std::size_t rows;  // the product of all counts but the first
};

FillPlan plan_fill(const Shape& shape);

// Engines other than Philox start from SplitMix64's output. For a single draw that output serves as
// well as the engine's, and costs less.
template <class Pool>
using FillGenerator =
    std::conditional_t<std::is_same_v<typename Pool::generator_type::engine_type, Philox4x32>,
                       typename Pool::generator_type,
                       RandomGenerator<ShortStream, typename Pool::device_type>>;

// `Bounds` is 1 for a range from zero, and 2 for a start and an end. `Axes` is at least 2, and is a
// constant so that the compiler can take what depends on the row out of the inner loop.
template <class Generator, class T, std::size_t Axes, std::size_t Bounds>
struct FillRandom {
  T* data;
  FillPlan plan;
  std::uint64_t seed;
  T bounds[Bounds];

  KOKKOS_FUNCTION void operator()(std::size_t column, std::size_t row) const {
    std::size_t offset = 0;
    std::uint64_t stream = 0;
    const auto advance = [&](const FillPlan::Axis& axis, std::size_t index) {
      offset += index * axis.stride;
      stream += index * axis.stream_stride;
    };
    advance(plan.axis[0], column);
    for (std::size_t a = 1; a + 1 < Axes; ++a) {
      advance(plan.axis[a], row % plan.axis[a].count);
      row /= plan.axis[a].count;
    }
    advance(plan.axis[Axes - 1], row);

    Generator generator(seed, stream);
    if constexpr (Bounds == 1)
      data[offset] = static_cast<T>(rand<Generator, T>::draw(generator, bounds[0]));
    else
      data[offset] = static_cast<T>(rand<Generator, T>::draw(generator, bounds[0], bounds[1]));
  }
};

template <class Space, class AnyView, class Pool, class... Bound>
void fill_with_draws(const Space& space, const AnyView& view, const Pool& pool,
                     const Bound&... bounds) {
  using T = typename AnyView::value_type;
  static_assert(!std::is_const_v<T>, "fill_random cannot fill a View of const elements.");
  static_assert(SpaceAccessibility<Space, typename AnyView::memory_space>::accessible,
                "fill_random needs an execution space that can access the View's memory.");
  const std::uint64_t seed = pool.impl_next_fill_seed();
  if (view.size() == 0) return;

  Shape shape{view.rank(), {}, {}};
  for (std::size_t r = 0; r < shape.rank; ++r) {
    shape.extent[r] = view.extent(r);
    shape.stride[r] = view.stride(r);
  }
  const FillPlan plan = plan_fill(shape);
  using Policy = MDRangePolicy<Space, Rank<2, Iterate::Left, Iterate::Left>>;
  const auto columns = static_cast<std::int64_t>(plan.axis[0].count);
  const auto rows = static_cast<std::int64_t>(plan.rows);
  constexpr std::size_t axes = AnyView::traits::rank > 2 ? AnyView::traits::rank : 2;
  using Fill = FillRandom<FillGenerator<Pool>, T, axes, sizeof...(Bound)>;
  Kokkos::parallel_for("Kokkos::fill_random", Policy(space, {0, 0}, {columns, rows}),
                       Fill{view.data(), plan, seed, {bounds...}});
}

// A View with a layout or an accessor of the program's own gets the values of a plain one.
template <class Space, class AnyView, class Pool, class... Bound>
  requires(!PlainView<AnyView>)
void fill_with_draws(const Space& space, const AnyView& view, const Pool& pool,
                     const Bound&... bounds) {
  using Draws = View<typename AnyView::data_type, typename Space::array_layout,
                     typename AnyView::device_type>;
  const Shape shape = ViewAccess::mapping(view).shape();
  const auto draws = ViewAccess::allocate<Draws>(
      Kokkos::view_alloc(space, WithoutInitializing), "Kokkos::fill_random",
      MappingOf<Draws>::compact(shape.extent, shape.rank));
  detail::fill_with_draws(space, draws, pool, bounds...);
  Kokkos::deep_copy(space, view, draws);
}

template <class AnyView, class Pool, class... Bound>
void fill_with_draws_and_wait(const AnyView& view, const Pool& pool, const Bound&... bounds) {
  const typename AnyView::execution_space space;
  Kokkos::fence("Kokkos::fill_random: before");
  detail::fill_with_draws(space, view, pool, bounds...);
  space.fence("Kokkos::fill_random: after");
}

}  // namespace detail

// Fills a View with uniform values in [0, range) or [start, end). With an instance the work is
// queued on it. Without one, the call waits for all earlier work and has finished on return.
//
//   Kokkos::fill_random(x, Kokkos::Random_XorShift64_Pool<>(seed), -1.0, 1.0);
template <detail::AnyExecutionSpace Space, class AnyView, class Pool>
void fill_random(const Space& space, const AnyView& view, const Pool& pool,
                 typename AnyView::const_value_type range) {
  detail::fill_with_draws(space, view, pool, range);
}

template <detail::AnyExecutionSpace Space, class AnyView, class Pool>
void fill_random(const Space& space, const AnyView& view, const Pool& pool,
                 typename AnyView::const_value_type start, typename AnyView::const_value_type end) {
  detail::fill_with_draws(space, view, pool, start, end);
}

template <class AnyView, class Pool>
void fill_random(const AnyView& view, const Pool& pool, typename AnyView::const_value_type range) {
  detail::fill_with_draws_and_wait(view, pool, range);
}

template <class AnyView, class Pool>
void fill_random(const AnyView& view, const Pool& pool, typename AnyView::const_value_type start,
                 typename AnyView::const_value_type end) {
  detail::fill_with_draws_and_wait(view, pool, start, end);
}

}  // namespace Kokkos
