// StridedMapping: the extents of a View with a built-in layout, and the arithmetic from indices to
// an offset. It knows nothing of the element type or the space, so all Views of one shape share it.
#pragma once

#include <kokkos/view/errors.hpp>
#include <kokkos/view/traits.hpp>

#include <cstddef>
#include <utility>

namespace Kokkos::detail {

template <std::size_t>
using SizeFor = std::size_t;

// `a < b`. Written inline with a rank of 0 as `b`, compilers warn that it is always false.
KOKKOS_FORCEINLINE_FUNCTION constexpr bool below(std::size_t a, std::size_t b) { return a < b; }

// Aborts unless a View with the static extents `Dims` can have the `count` extents given. Code that
// is generic in the rank passes eight, so one beyond the rank may be unset, 0 or 1.
template <class Dims>
KOKKOS_FUNCTION constexpr void check_extents(const char* label, const std::size_t* given,
                                             std::size_t count) {
  bool fits = count == 0 || !below(count, Dims::rank_dynamic);
  for (std::size_t r = Dims::rank_dynamic; r < count; ++r) {
    const std::size_t fixed = below(r, Dims::rank) ? Dims::static_extent(r) : 1;
    fits = fits && (given[r] == fixed || given[r] == unset || given[r] == 0);
  }
  if (!fits) detail::wrong_extents(label, given, count, Dims::shape());
}

template <class Layout, class Dims, bool FreeOuter, class = std::make_index_sequence<Dims::rank>>
class StridedMapping;

// LayoutLeft and LayoutRight store the run-time extents and one "pitch": the room given to the
// fastest index, which padding or a subview makes larger than its extent. LayoutStride stores every
// stride. With `FreeOuter`, LayoutRight also stores the stride of its first index. Each fold runs
// over R, the numbers of the dimensions.
template <class Layout, class Dims, bool FreeOuter, std::size_t... R>
class StridedMapping<Layout, Dims, FreeOuter, std::index_sequence<R...>> {
  static constexpr bool strided = std::is_same_v<Layout, LayoutStride>;
  static constexpr bool left = std::is_same_v<Layout, LayoutLeft>;

  static constexpr std::size_t rank = Dims::rank;
  static constexpr std::size_t dynamic = Dims::rank_dynamic;
  static constexpr bool pitched = !strided && rank > 1;
  static constexpr std::size_t words = dynamic + (strided ? rank : FreeOuter ? 2 : pitched ? 1 : 0);

  // In a dense layout, the dimension that is the `n`th fastest. The same formula gives the place of
  // dimension `n` in that order.
  KOKKOS_FORCEINLINE_FUNCTION static constexpr std::size_t by_speed(std::size_t n) {
    return left ? n : rank - 1 - n;
  }

 public:
  static constexpr bool has_strides = true;

  KOKKOS_FUNCTION constexpr StridedMapping() { set_pitch(extent(by_speed(0))); }

  // Takes extents and strides from anything that has extent(r) and stride(r). A dense layout keeps
  // only its pitch, so the caller must know that the other strides follow from that.
  template <class Source>
  KOKKOS_FUNCTION static constexpr StridedMapping like(const Source& source) {
    StridedMapping mapping;
    (mapping.set_extent(R, source.extent(R)), ...);
    if constexpr (strided) ((mapping.stored_[dynamic + R] = source.stride(R)), ...);
    if constexpr (pitched) mapping.set_pitch(source.stride(by_speed(1)));
    if constexpr (FreeOuter) mapping.stored_[dynamic + 1] = source.stride(0);
    return mapping;
  }

  // A compact mapping from `count` extents that check_extents accepts: the run-time ones, all of
  // them, or none.
  KOKKOS_FUNCTION static constexpr StridedMapping compact(
      [[maybe_unused]] const std::size_t* extents, [[maybe_unused]] std::size_t count) {
    static_assert(!strided || rank == 0, "Give a LayoutStride View a layout object, not extents.");
    StridedMapping mapping;
    (mapping.set_extent(R, below(R, count) ? extents[R] : 0), ...);
    mapping.set_pitch(mapping.extent(by_speed(0)));
    return mapping;
  }

  KOKKOS_FUNCTION static constexpr StridedMapping from(const Layout& layout,
                                                       const char* label = nullptr) {
    check_extents<Dims>(label, layout.dimension, max_rank);
    StridedMapping mapping;
    (mapping.set_extent(R, layout.dimension[R] == unset ? 0 : layout.dimension[R]), ...);
    if constexpr (strided) {
      ((mapping.stored_[dynamic + R] = layout.stride[R]), ...);
    } else {
      // Programs take a View's layout and enlarge an extent, which leaves its stride too small.
      const std::size_t row = mapping.extent(by_speed(0));
      mapping.set_pitch(layout.stride != unset && layout.stride > row ? layout.stride : row);
    }
    return mapping;
  }

  // Starts each row on a cache line, unless rows are shorter than one.
  constexpr void pad(std::size_t element_bytes) {
    const std::size_t per_line =
        memory_alignment % element_bytes ? 1 : memory_alignment / element_bytes;
    const std::size_t row = extent(by_speed(0));
    if (row > per_line) set_pitch((row + per_line - 1) / per_line * per_line);
  }

  KOKKOS_FORCEINLINE_FUNCTION constexpr std::size_t offset(SizeFor<R>... index) const {
    if constexpr (strided || rank == 0) {
      return (std::size_t{0} + ... + (index * stored_[dynamic + R]));
    } else if constexpr (FreeOuter) {
      std::size_t outer = 0, sum = 0;
      ((R == 0 ? outer = index : sum = sum * room(R) + index), ...);
      return outer * stored_[dynamic + 1] + sum;
    } else {
      const std::size_t at[] = {index...};
      std::size_t sum = 0;  // Horner's rule, from the slowest index to the fastest
      ((sum = sum * room(by_speed(rank - 1 - R)) + at[by_speed(rank - 1 - R)]), ...);
      return sum;
    }
  }

  KOKKOS_FORCEINLINE_FUNCTION constexpr std::size_t extent(std::size_t r) const {
    if (below(r, dynamic)) return stored_[r];
    return below(r, rank) ? Dims::static_extent(r) : 1;
  }

  // Beyond the rank, a dense layout goes on as if with extents of 1. Programs pass the second
  // stride of a LayoutLeft vector to BLAS as its leading dimension.
  KOKKOS_FUNCTION constexpr std::size_t stride(std::size_t r) const {
    if (!left && !below(r, rank)) return strided ? 0 : 1;
    if constexpr (FreeOuter)
      if (r == 0) return stored_[dynamic + 1];
    if constexpr (strided)
      return stored_[dynamic + r];
    else
      return (std::size_t{1} * ... * (below(by_speed(R), by_speed(r)) ? room(R) : 1));
  }

  KOKKOS_FUNCTION constexpr std::size_t size() const { return (std::size_t{1} * ... * extent(R)); }

  KOKKOS_FUNCTION constexpr std::size_t span() const {
    return size() == 0 ? 0 : offset((extent(R) - 1)...) + 1;
  }

  // Whether this addresses the same elements as `other`. A stride that is never used cannot differ.
  template <class Other>
  KOKKOS_FUNCTION constexpr bool equivalent([[maybe_unused]] const Other& other) const {
    return ((extent(R) == other.extent(R)) && ...) &&
           (size() == 0 || ((extent(R) == 1 || stride(R) == other.stride(R)) && ...));
  }

  KOKKOS_FUNCTION constexpr Layout layout() const {
    Layout layout;
    ((layout.dimension[R] = extent(R)), ...);
    if constexpr (strided) {
      ((layout.stride[R] = stride(R)), ...);
    } else if constexpr (pitched) {
      if (stored_[dynamic] != extent(by_speed(0))) layout.stride = stored_[dynamic];
    }
    return layout;
  }

  KOKKOS_FUNCTION constexpr Shape shape() const { return {rank, {extent(R)...}, {stride(R)...}}; }

  // The same for compiled code. It is out of line because a file needs it for every allocation and
  // copy, and the compiler would optimise the strides anew each time.
  [[gnu::noinline]] static Shape shape_of(StridedMapping mapping) { return mapping.shape(); }

  // What to allocate.
  Shape storage_shape() const { return shape_of(*this); }

 private:
  KOKKOS_FORCEINLINE_FUNCTION constexpr std::size_t room(std::size_t r) const {
    return pitched && r == by_speed(0) ? stored_[pitched ? dynamic : 0] : extent(r);
  }

  KOKKOS_FUNCTION constexpr void set_extent(std::size_t r, std::size_t value) {
    if (below(r, dynamic)) stored_[r] = value;
  }

  KOKKOS_FUNCTION constexpr void set_pitch([[maybe_unused]] std::size_t value) {
    if constexpr (pitched) stored_[dynamic] = value;
    if constexpr (FreeOuter) stored_[dynamic + 1] = extent(1) * stride(1);
  }

  std::size_t stored_[words > 0 ? words : 1] = {};
};

}  // namespace Kokkos::detail
