// When one View may be assigned to another.
#pragma once

#include <kokkos/view/aliases.hpp>
#include <kokkos/view/custom_mapping.hpp>
#include <kokkos/view/mapping.hpp>

#include <type_traits>

namespace Kokkos {
namespace detail {

template <class To, class From>
inline constexpr bool extents_may_match = false;
template <std::size_t... To, std::size_t... From>
  requires(sizeof...(To) == sizeof...(From))
inline constexpr bool extents_may_match<Extents<To...>, Extents<From...>> =
    ((To == 0 || From == 0 || To == From) && ...);

template <class Traits>
inline constexpr bool is_strided = std::is_same_v<typename Traits::array_layout, LayoutStride>;

// The rules that the types alone decide. The compiler's note on a refused assignment names the one
// that was broken. `To` and `From` are ViewTraits.
template <class To, class From>
concept SameElementsOrConst =
    std::is_same_v<typename To::value_type, typename From::value_type> ||
    std::is_same_v<typename To::value_type, const typename From::value_type>;
template <class To, class From>
concept SameRankAndStaticExtents =
    extents_may_match<typename To::dimension, typename From::dimension>;
template <class To, class From>
concept CompatibleMemorySpaces =
    memory_assignable<typename To::memory_space, typename From::memory_space>;
template <class To, class From>
concept CompatibleLayouts =
    std::is_same_v<typename To::array_layout, typename From::array_layout> ||
    (!HasCustomLayout<To> && !HasCustomLayout<From> &&
     (To::rank <= 1 || is_strided<To> || is_strided<From>));
template <class To, class From>
concept CompatibleAccessors =
    std::is_same_v<typename To::impl_custom_accessor, typename From::impl_custom_accessor> ||
    std::is_convertible_v<AccessorOf<From>, AccessorOf<To>>;

template <class To, class From>
concept Assignable = SameElementsOrConst<To, From> && SameRankAndStaticExtents<To, From> &&
                     CompatibleMemorySpaces<To, From> && CompatibleLayouts<To, From> &&
                     CompatibleAccessors<To, From>;

// Programs cut the second index out of a LayoutRight View and keep the layout, which leaves gaps
// between the values of the first. They make the result unmanaged, so only those pay for the
// stride.
template <class Traits>
inline constexpr bool has_free_outer_stride =
    !Traits::is_managed && Traits::rank > 2 &&
    std::is_same_v<typename Traits::array_layout, LayoutRight>;

// Whether the extents or strides of the particular View decide too.
template <class To, class From>
inline constexpr bool assignment_needs_check =
    below(To::rank_dynamic, From::rank_dynamic) ||
    (!is_strided<To> &&
     (is_strided<From> || (has_free_outer_stride<From> && !has_free_outer_stride<To>)));

template <class Traits>
using MappingOf =
    std::conditional_t<HasCustomLayout<Traits>,
                       CustomMapping<typename Traits::array_layout, typename Traits::dimension>,
                       StridedMapping<typename Traits::array_layout, typename Traits::dimension,
                                      has_free_outer_stride<Traits>>>;

}  // namespace detail

// Whether the two View types alone allow `to = from`, whatever the run-time extents.
template <class To, class From>
inline constexpr bool is_always_assignable_v = [] {
  using ToTraits = typename std::remove_cvref_t<To>::traits;
  using FromTraits = typename std::remove_cvref_t<From>::traits;
  return detail::Assignable<ToTraits, FromTraits> &&
         !detail::below(ToTraits::rank_dynamic, FromTraits::rank_dynamic);
}();
template <class To, class From>
struct is_always_assignable : std::bool_constant<is_always_assignable_v<To, From>> {};

// Whether the types and the extents allow `to = from`.
template <class... To, class... From>
KOKKOS_FUNCTION constexpr bool is_assignable(const View<To...>& /*to*/, const View<From...>& from) {
  if (!detail::Assignable<ViewTraits<To...>, ViewTraits<From...>>) return false;
  using Dims = typename ViewTraits<To...>::dimension;
  for (std::size_t r = Dims::rank_dynamic; detail::below(r, Dims::rank); ++r)
    if (Dims::static_extent(r) != from.extent(r)) return false;
  return true;
}

}  // namespace Kokkos
