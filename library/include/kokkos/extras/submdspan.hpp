// Kokkos::submdspan: that of C++26. It shares subview's plan of which dimensions remain.
#pragma once

#include <kokkos/extras/mdspan.hpp>
#include <kokkos/view/subview.hpp>

#include <cstddef>
#include <type_traits>
#include <utility>

namespace Kokkos {

// The slice that takes a whole dimension.
struct full_extent_t {
  explicit full_extent_t() = default;
};
inline constexpr full_extent_t full_extent{};

// Every `stride`th of the `extent` indices from `offset` on.
template <class Offset, class Extent, class Stride>
struct strided_slice {
  using offset_type = Offset;
  using extent_type = Extent;
  using stride_type = Stride;

  Offset offset{};
  Extent extent{};
  Stride stride{};
};
template <class Offset, class Extent, class Stride>
KOKKOS_DEDUCTION_GUIDE strided_slice(Offset, Extent, Stride)
    -> strided_slice<Offset, Extent, Stride>;

// What submdspan_mapping returns. A layout of your own declares that function beside its mapping.
template <class Mapping>
struct submdspan_mapping_result {
  Mapping mapping;
  std::size_t offset;
};

namespace detail {

template <>
inline constexpr Slice slice_kind<full_extent_t> = Slice::all;

// The value of an integral_constant, or dynamic_extent for any other number.
template <class T>
inline constexpr std::size_t static_value = dynamic_extent;
template <class T, T Value>
inline constexpr std::size_t static_value<std::integral_constant<T, Value>> = Value;

// Any slice as the first index that it takes, their number and the step between them.
struct Stepping {
  std::size_t first, count, step;
};

// For an index, ALL or full_extent.
template <class S>
struct SpanSlice {
  static constexpr Slice kind = slice_kind<S>;
  static constexpr bool has_unit_step = true;
  static_assert(
      kind == Slice::index || kind == Slice::all,
      "Each slice of an mdspan is an index, a pair of indices, a strided_slice or full_extent.");

  static constexpr std::size_t static_count(std::size_t extent) { return extent; }
  KOKKOS_FUNCTION static constexpr Stepping of(const S& slice, std::size_t extent) {
    const Interval part = detail::interval_of(slice, extent);
    return {part.begin, part.end - part.begin, 1};
  }
};

template <class Begin, class End>
struct RangeSlice {
  static constexpr Slice kind = Slice::range;
  static constexpr bool has_unit_step = true;

  static constexpr std::size_t static_count(std::size_t /*extent*/) {
    constexpr bool known =
        static_value<Begin> != dynamic_extent && static_value<End> != dynamic_extent;
    return known ? static_value<End> - static_value<Begin> : dynamic_extent;
  }
  template <class S>
  KOKKOS_FUNCTION static constexpr Stepping of(const S& slice, std::size_t /*extent*/) {
    const auto& [begin, end] = slice;
    return {static_cast<std::size_t>(begin),
            static_cast<std::size_t>(end) - static_cast<std::size_t>(begin), 1};
  }
};
template <template <class...> class Pair, class Begin, class End>
  requires(!SizeLike<Pair<Begin, End>>)
struct SpanSlice<Pair<Begin, End>> : RangeSlice<Begin, End> {};
template <class Index>
struct SpanSlice<std::array<Index, 2>> : RangeSlice<Index, Index> {};

template <class Offset, class Extent, class Stride>
struct SpanSlice<strided_slice<Offset, Extent, Stride>> {
  static constexpr Slice kind = Slice::range;
  static constexpr bool has_unit_step = static_value<Stride> == 1;

  KOKKOS_FUNCTION static constexpr std::size_t count_of(std::size_t extent, std::size_t step) {
    return extent == 0 ? 0 : 1 + (extent - 1) / step;
  }
  static constexpr std::size_t static_count(std::size_t /*extent*/) {
    constexpr bool known = static_value<Extent> == 0 || (static_value<Extent> != dynamic_extent &&
                                                         static_value<Stride> != dynamic_extent);
    return known ? count_of(static_value<Extent>, static_value<Stride>) : dynamic_extent;
  }
  KOKKOS_FUNCTION static constexpr Stepping of(const strided_slice<Offset, Extent, Stride>& slice,
                                               std::size_t /*extent*/) {
    const auto step = static_cast<std::size_t>(slice.stride);
    const std::size_t count = count_of(static_cast<std::size_t>(slice.extent), step);
    return {static_cast<std::size_t>(slice.offset), count, count > 1 ? step : 1};
  }
};

// The layout that slices leave of one whose index `Fastest` is contiguous.
template <Iterate Fastest, bool Padded, std::size_t Rank, bool StaysDense, Slice... Kind>
constexpr auto sliced_layout() {
  constexpr bool left = Fastest == Iterate::Left;
  constexpr bool contiguous = [] {
    const Slice kinds[] = {Kind..., Slice::invalid};
    bool whole = !Padded || Rank <= 1;
    for (std::size_t n = 0; below(n, Rank); ++n) {
      const Slice kind = kinds[left ? n : sizeof...(Kind) - 1 - n];
      whole = whole && (kind == Slice::all || (kind == Slice::range && n + 1 == Rank));
    }
    return whole;
  }();
  if constexpr (Fastest == Iterate::Default || !StaysDense)
    return layout_stride();
  else if constexpr (contiguous)
    return std::conditional_t<left, layout_left, layout_right>();
  else
    return std::conditional_t<left, Experimental::layout_left_padded<>,
                              Experimental::layout_right_padded<>>();
}

template <class From, Iterate Fastest, class All, class Kept, class... Slices>
struct SpanSlicing;

// R runs over the dimensions of the source, and K over those of the result.
template <class From, Iterate Fastest, std::size_t... R, std::size_t... K, class... Slices>
struct SpanSlicing<From, Fastest, std::index_sequence<R...>, std::index_sequence<K...>, Slices...> {
  static_assert(sizeof...(Slices) == From::rank(), "submdspan takes one slice for each dimension.");

  static constexpr SlicePlan plan =
      slice_plan<std::conditional_t<Fastest == Iterate::Left, LayoutLeft, LayoutRight>,
                 Extents<(R * 0)...>, SpanSlice<Slices>::kind...>;
  static constexpr std::size_t static_counts[sizeof...(R) + 1] = {
      SpanSlice<Slices>::static_count(From::static_extent(R))..., 0};
  using Sources = std::index_sequence<plan.source[K]...>;
  using Result = extents<typename From::index_type, static_counts[plan.source[K]]...>;

  template <bool Padded>
  using Layout =
      decltype(sliced_layout<Fastest, Padded, sizeof...(K),
                             plan.keeps_layout && (SpanSlice<Slices>::has_unit_step && ...),
                             SpanSlice<Slices>::kind...>());

  template <class To, class Mapping, std::size_t... Source>
  KOKKOS_FUNCTION static constexpr submdspan_mapping_result<To> slice(
      const Mapping& from, std::index_sequence<Source...>, const Slices&... slices) {
    [[maybe_unused]] const Stepping part[] = {
        SpanSlice<Slices>::of(slices, static_cast<std::size_t>(from.extents().extent(R)))..., {}};
    [[maybe_unused]] const std::size_t extent[] = {
        static_cast<std::size_t>(from.extents().extent(R))..., 0};
    if constexpr (check_bounds) {
      if (((part[R].count > extent[R] || part[R].first > extent[R] ||
            (part[R].count > 0 &&
             part[R].first + (part[R].count - 1) * part[R].step >= extent[R])) ||
           ...))
        Kokkos::abort("A slice of an mdspan is out of bounds.");
    }
    const SlicedShape<sizeof...(K)> shape{
        {part[Source].count...},
        {(static_cast<std::size_t>(from.stride(Source)) * part[Source].step)...}};
    // An empty slice at the very end has no first element.
    const bool at_end = ((part[R].first == extent[R]) || ...);
    return {To(Like{}, shape),
            static_cast<std::size_t>(at_end ? from.required_span_size() : from(part[R].first...))};
  }
};

template <class From, Iterate Fastest, class... Slices>
using SpanSlicingOf =
    SpanSlicing<From, Fastest, std::index_sequence_for<Slices...>,
                std::make_index_sequence<(0 + ... + (SpanSlice<Slices>::kind != Slice::index))>,
                Slices...>;

}  // namespace detail

// The mapping and the first offset of a part of a mapping with a built-in layout.
template <class Layout, class From, Iterate Fastest, std::size_t Padding, class... Slices>
KOKKOS_FUNCTION constexpr auto submdspan_mapping(
    const detail::SpanMapping<Layout, From, Fastest, Padding>& mapping, Slices... slices) {
  using Slicing = detail::SpanSlicingOf<From, Fastest, Slices...>;
  using To =
      typename Slicing::template Layout<(Padding > 0)>::template mapping<typename Slicing::Result>;
  return Slicing::template slice<To>(mapping, typename Slicing::Sources(), slices...);
}

// The extents of that part.
template <class Index, std::size_t... Static, class... Slices>
KOKKOS_FUNCTION constexpr auto submdspan_extents(const extents<Index, Static...>& all,
                                                 Slices... slices) {
  return Kokkos::submdspan_mapping(layout_right::mapping<extents<Index, Static...>>(all), slices...)
      .mapping.extents();
}

// An mdspan of part of another. Each slice is an index, which drops that dimension, a half-open
// pair of indices, a strided_slice or full_extent. The layout is the simplest that describes the
// result.
//
//   auto column = Kokkos::submdspan(matrix, Kokkos::full_extent, j);
template <class Element, class Extents, class Layout, class Accessor, class... Slices>
KOKKOS_FUNCTION constexpr auto submdspan(const mdspan<Element, Extents, Layout, Accessor>& span,
                                         Slices... slices) {
  const auto part = submdspan_mapping(span.mapping(), slices...);
  using Mapping = decltype(part.mapping);
  using Offset = typename Accessor::offset_policy;
  return mdspan<typename Offset::element_type, typename Mapping::extents_type,
                typename Mapping::layout_type, Offset>(
      span.accessor().offset(span.data_handle(), part.offset), part.mapping,
      Offset(span.accessor()));
}

}  // namespace Kokkos
