// Declares mdspan and its parts, which is all that a View needs to name its natural mdspan. The
// extras layer defines them, and nothing there is instantiated until a program converts.
#pragma once

#include <kokkos/view/traits.hpp>

#include <cstddef>
#include <type_traits>

namespace Kokkos {

inline constexpr std::size_t dynamic_extent = ~std::size_t{0};

// mdspan's layouts: the first index is contiguous, the last is, or each has a stride of its own.
struct layout_left {
  template <class Extents>
  class mapping;
};
struct layout_right {
  template <class Extents>
  class mapping;
};
struct layout_stride {
  template <class Extents>
  class mapping;
};

namespace Experimental {

// The fastest index has room for a multiple of `Padding` elements.
template <std::size_t Padding = dynamic_extent>
struct layout_left_padded {
  template <class Extents>
  class mapping;
};
template <std::size_t Padding = dynamic_extent>
struct layout_right_padded {
  template <class Extents>
  class mapping;
};

}  // namespace Experimental

template <class Element, class Extents, class Layout = layout_right,
          class Accessor = default_accessor<Element>>
class mdspan;

namespace detail {

// Asks for extents or a mapping like those of anything that has extent(r) and stride(r).
struct Like {};

template <class Dims>
struct SpanExtents;
template <std::size_t... Static>
struct SpanExtents<Extents<Static...>> {
  using type = extents<std::size_t, (Static == 0 ? dynamic_extent : Static)...>;
};

// The layout of a View's natural mdspan. A program's own is an mdspan's already.
template <class Layout>
struct SpanLayout {
  using type = Layout;
};
template <>
struct SpanLayout<LayoutLeft> {
  using type = Experimental::layout_left_padded<>;
};
template <>
struct SpanLayout<LayoutRight> {
  using type = Experimental::layout_right_padded<>;
};
template <>
struct SpanLayout<LayoutStride> {
  using type = layout_stride;
};

}  // namespace detail
}  // namespace Kokkos
