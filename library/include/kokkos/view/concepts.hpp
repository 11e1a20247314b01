// What a program supplies to give a View a layout or an accessor of its own. Both have the shape
// that mdspan asks for, so one type serves a View and an mdspan. docs/views.md has examples.
#pragma once

#include <concepts>
#include <cstddef>
#include <type_traits>

namespace Kokkos {

template <class Index, std::size_t... Static>
class extents;

namespace Experimental {

// Turns indices into an offset. Besides what is listed here it has operator(), which takes one
// index for each dimension and gives an offset below required_span_size().
template <class M>
concept LayoutMapping = requires(const M& mapping) {
  typename M::extents_type;
  { mapping.extents() } -> std::convertible_to<typename M::extents_type>;
  { mapping.required_span_size() } -> std::convertible_to<std::size_t>;
  { mapping == mapping } -> std::convertible_to<bool>;
};

// A layout: a type whose member template `mapping<Extents>` is a LayoutMapping.
template <class L>
concept LayoutPolicy = requires { typename L::template mapping<extents<std::size_t>>; };

// Turns a pointer and an offset into a reference. The pointer's type says what is stored, which may
// differ from the element_type that the program sees.
template <class A>
concept AccessorPolicy =
    requires(const A& accessor, typename A::data_handle_type data, std::size_t offset) {
      typename A::element_type;
      { accessor.access(data, offset) } -> std::same_as<typename A::reference>;
    };

}  // namespace Experimental
}  // namespace Kokkos
