// Views whose element type chooses their accessor. Such an element may take several stored values:
// its width, which is given when the View is made, and which only the accessor remembers.
#pragma once

#include <kokkos/view/layouts.hpp>

#include <cstddef>
#include <type_traits>
#include <utility>

namespace Kokkos::detail {

// The width, as an option of view_alloc or view_wrap.
struct ElementWidth {
  using is_view_options = void;

  std::size_t value = 0;
};

// What a View asks about such an accessor. compat/custom_elements.hpp answers:
//   make(mapping, width)         the accessor of a new View
//   refit(accessor, mapping)     likewise, with the width that `accessor` has
//   stored(accessor, mapping)    how many values a View holds
template <class Accessor>
struct WideAccessor;

// The shape that a constructor's arguments ask for. The width follows the extents, if at all.
template <class Mapping>
struct WideMapping : Mapping {
  KOKKOS_FUNCTION constexpr WideMapping(const Mapping& mapping, std::size_t given = unset)
      : Mapping(mapping), width(given) {}

  std::size_t width;
};

// How many of `Count` numbers are extents.
template <class Traits, std::size_t Count>
inline constexpr std::size_t extents_among =
    Traits::impl_is_customized && Count != Traits::rank &&
            (Count == Traits::rank + 1 || Count == Traits::rank_dynamic + 1)
        ? Count - 1
        : Count;

// The accessor of a new View. A width among the options comes first, then `width`, then that of
// `like`.
template <class Accessor, class Mapping, class Options, class... Like>
KOKKOS_FUNCTION Accessor wide_accessor(const Mapping& mapping,
                                       [[maybe_unused]] const Options& options, std::size_t width,
                                       const Like&... like) {
  if constexpr (std::is_base_of_v<ElementWidth, Options>) width = options.value;
  if (width != unset) return WideAccessor<Accessor>::make(mapping, width);
  return Accessor(WideAccessor<Accessor>::refit(like, mapping)...);
}

// How many stored values a View spans.
template <class AnyView>
KOKKOS_FUNCTION std::size_t stored_count(const AnyView& view) {
  if constexpr (AnyView::traits::impl_is_customized)
    return WideAccessor<typename AnyView::accessor_type>::stored(view.accessor(), view.mapping());
  else
    return view.span();
}

// The same for a View of this shape. Here a number after the run-time extents is always the width.
template <class AnyView, std::size_t... R, class... Given>
KOKKOS_FUNCTION std::size_t stored_count_for(std::index_sequence<R...>, const Given&... given) {
  constexpr std::size_t dynamic = AnyView::traits::rank_dynamic;
  const typename AnyView::pointer_type none = nullptr;
  if constexpr (sizeof...(Given) == dynamic + 1 && (std::is_integral_v<Given> && ...)) {
    const std::size_t all[] = {static_cast<std::size_t>(given)...};
    return detail::stored_count(
        AnyView(none, (AnyView::static_extent(R) > 0 ? AnyView::static_extent(R) : all[R])...,
                all[dynamic]));
  } else {
    return detail::stored_count(AnyView(none, given...));
  }
}

}  // namespace Kokkos::detail
