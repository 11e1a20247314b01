// subview: a View of part of another.
#pragma once

#include <kokkos/base/pair.hpp>
#include <kokkos/view/view.hpp>

#include <type_traits>
#include <utility>

namespace Kokkos {

// The slice that takes a whole dimension.
struct ALL_t {
  KOKKOS_FUNCTION constexpr ALL_t operator()() const { return {}; }
  KOKKOS_FUNCTION constexpr bool operator==(const ALL_t&) const { return true; }
};

inline constexpr ALL_t ALL{};

namespace detail {

enum class Slice { index, range, all, invalid };

template <class T>
inline constexpr Slice slice_kind = std::is_same_v<T, ALL_t>               ? Slice::all
                                    : SizeLike<T>                          ? Slice::index
                                    : requires(T t) { t.first, t.second; } ? Slice::range
                                                                           : Slice::invalid;

// What the kinds of slice make of a View's type. It is worked out by plain code at compile time.
struct SlicePlan {
  std::size_t rank = 0;
  std::size_t source[max_rank] = {};         // the dimension that each one of the result comes from
  std::size_t static_extent[max_rank] = {};  // 0 where it is known only at run time
  bool keeps_layout = false;
};

// Whether slices, listed from the fastest dimension to the slowest, leave what a dense layout can
// describe. Such a layout stores the stride of its second-fastest dimension, so that one may be
// any.
constexpr bool stays_dense(const Slice* by_speed, std::size_t result_rank, bool left) {
  if (result_rank == 0) return true;
  if (by_speed[0] == Slice::index) return false;
  if (result_rank <= 2) return true;
  // LayoutRight could describe this too, but programs expect the result to have LayoutStride.
  if (by_speed[0] == Slice::range && !left) return false;
  for (std::size_t n = 1; n + 1 < result_rank; ++n)
    if (by_speed[n] != Slice::all) return false;
  return by_speed[result_rank - 1] != Slice::index;
}

template <class Layout, class Dims, Slice... Kind>
inline constexpr SlicePlan slice_plan = [] {
  constexpr bool left = std::is_same_v<Layout, LayoutLeft>;
  const Slice kinds[] = {Kind..., Slice::invalid};
  Slice by_speed[Dims::rank + 1] = {};
  SlicePlan plan;
  for (std::size_t r = 0; below(r, Dims::rank); ++r) {
    by_speed[left ? r : Dims::rank - 1 - r] = kinds[r];
    if (kinds[r] == Slice::index) continue;
    plan.source[plan.rank] = r;
    plan.static_extent[plan.rank++] = kinds[r] == Slice::all ? Dims::static_extent(r) : 0;
  }
  // A data type can only spell static extents after all of the run-time ones.
  for (std::size_t r = plan.rank; r > 1; --r)
    if (plan.static_extent[r - 1] == 0) plan.static_extent[r - 2] = 0;
  plan.keeps_layout = BuiltInLayout<Layout> && stays_dense(by_speed, plan.rank, left);
  return plan;
}();

// The accessor of a subview, where the View has one of the program's own.
template <class Accessor>
struct OffsetPolicy {
  using type = typename Accessor::offset_policy;
};
template <>
struct OffsetPolicy<void> {
  using type = void;
};

template <class Traits, class Kept, Slice... Kind>
struct Slicing;

// K runs over the dimensions of the result.
template <class Traits, std::size_t... K, Slice... Kind>
struct Slicing<Traits, std::index_sequence<K...>, Kind...> {
  using Layout = typename Traits::array_layout;
  static constexpr SlicePlan plan = slice_plan<Layout, typename Traits::dimension, Kind...>;

  using sources = std::index_sequence<plan.source[K]...>;
  using Spelling = WithAccessor<typename OffsetPolicy<typename Traits::impl_named_accessor>::type>;
  using type = typename Spelling::template type<
      View,
      typename SpellData<typename Traits::value_type, Extents<plan.static_extent[K]...>>::type,
      std::conditional_t<plan.keeps_layout, Layout, LayoutStride>, typename Traits::device_type,
      MemoryTraits<Traits::memory_traits::impl_value & ~unsigned{Aligned}>>;
};

template <class Traits, class... Slices>
using SlicingOf =
    Slicing<Traits, std::make_index_sequence<(0 + ... + (slice_kind<Slices> != Slice::index))>,
            slice_kind<Slices>...>;

struct Interval {
  std::size_t begin, end;
};

template <class AnySlice>
KOKKOS_FORCEINLINE_FUNCTION constexpr Interval interval_of([[maybe_unused]] const AnySlice& slice,
                                                           [[maybe_unused]] std::size_t extent) {
  if constexpr (slice_kind<AnySlice> == Slice::all)
    return {0, extent};
  else if constexpr (slice_kind<AnySlice> == Slice::index)
    return {static_cast<std::size_t>(slice), static_cast<std::size_t>(slice) + 1};
  else
    return {static_cast<std::size_t>(slice.first), static_cast<std::size_t>(slice.second)};
}

// The extents and strides of a result, in the form that StridedMapping::like reads.
template <std::size_t Rank>
struct SlicedShape {
  std::size_t extents[Rank + 1];
  std::size_t strides[Rank + 1];

  KOKKOS_FUNCTION constexpr std::size_t extent(std::size_t r) const { return extents[r]; }
  KOKKOS_FUNCTION constexpr std::size_t stride(std::size_t r) const { return strides[r]; }
};

// R runs over the dimensions of `view`, and Source over those that remain.
template <class Result, class AnyView, std::size_t... R, std::size_t... Source, class... Slices>
KOKKOS_FUNCTION Result slice(const AnyView& view, std::index_sequence<R...>,
                             std::index_sequence<Source...>, const Slices&... slices) {
  const auto& mapping = ViewAccess::mapping(view);
  const Tracker& tracker = ViewAccess::tracker(view);
  [[maybe_unused]] const Interval part[] = {detail::interval_of(slices, mapping.extent(R))..., {}};

  if constexpr (check_bounds) {
    for (std::size_t r = 0; below(r, sizeof...(R)); ++r) {
      if (part[r].begin <= part[r].end && part[r].end <= mapping.extent(r)) continue;
      KOKKOS_IF_ON_HOST(
          (report::bad_slice(tracker.record(), r, mapping.extent(r), part[r].begin, part[r].end);))
      KOKKOS_IF_ON_DEVICE((Kokkos::abort("A GPU kernel took a subview out of bounds.");))
    }
  }

  const SlicedShape<sizeof...(Source)> shape{{(part[Source].end - part[Source].begin)...},
                                             {mapping.stride(Source)...}};
  const auto kept = MappingOf<typename Result::traits>::like(shape);
  const std::size_t offset = mapping.offset(part[R].begin...);
  if constexpr (HasCustomAccessor<AnyView>) {
    auto result = ViewAccess::assemble<Result>(ViewAccess::address(view, offset), tracker, kept);
    ViewAccess::set_accessor(result, view.accessor());
    return result;
  } else {
    return ViewAccess::assemble<Result>(view.data() + offset, tracker, kept);
  }
}

}  // namespace detail

// The type that subview returns for these slices.
template <class AnyView, class... Slices>
using Subview =
    typename detail::SlicingOf<typename AnyView::traits, std::remove_cv_t<Slices>...>::type;

// A View of part of another, which shares its elements and keeps them alive. Each slice is an
// index, which drops that dimension, a half-open pair of indices, or ALL. The result has
// LayoutStride where the View's own layout cannot describe it.
//
//   auto row = Kokkos::subview(matrix, i, Kokkos::ALL);
//   auto inner = Kokkos::subview(matrix, std::pair(1, n - 1), std::pair(1, m - 1));
template <class Data, class... Properties, class... Slices>
KOKKOS_FUNCTION auto subview(const View<Data, Properties...>& view, Slices... slices) {
  using Traits = ViewTraits<Data, Properties...>;
  static_assert(sizeof...(Slices) == Traits::rank,
                "subview takes one slice for each dimension of the View.");
  static_assert(((detail::slice_kind<Slices> != detail::Slice::invalid) && ...),
                "Each slice of a subview must be an integer, a pair of integers or Kokkos::ALL.");
  using Slicing = detail::SlicingOf<Traits, Slices...>;
  return detail::slice<typename Slicing::type>(view, std::index_sequence_for<Slices...>{},
                                               typename Slicing::sources{}, slices...);
}

// As above, with other memory traits for the result.
template <class Access, class Data, class... Properties, class... Slices>
  requires is_memory_traits_v<Access>
KOKKOS_FUNCTION auto subview(const View<Data, Properties...>& view, Slices... slices) {
  using Plain = Subview<View<Data, Properties...>, Slices...>;
  return detail::Respelled<Plain, View, typename Plain::data_type, typename Plain::array_layout,
                           typename Plain::device_type, Access>(Kokkos::subview(view, slices...));
}

}  // namespace Kokkos
