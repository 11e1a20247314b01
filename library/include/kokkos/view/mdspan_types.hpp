// Declares mdspan and its parts, which is all that a View needs to name its natural mdspan. The
// extras layer defines them, and nothing there is instantiated until a program converts.
#pragma once

#include <kokkos/view/traits.hpp>

#include <cstddef>
#include <type_traits>

namespace Kokkos {

inline constexpr std::size_t dynamic_extent = ~std::size_t{0};

template <class Index, std::size_t... Static>
class extents;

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

template <class Element>
struct default_accessor;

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

template <class Layout>
using SpanLayout =
    std::conditional_t<std::is_same_v<Layout, LayoutLeft>, Experimental::layout_left_padded<>,
                       std::conditional_t<std::is_same_v<Layout, LayoutRight>,
                                          Experimental::layout_right_padded<>, layout_stride>>;

}  // namespace detail
}  // namespace Kokkos
