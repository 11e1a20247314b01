// Describes a View, with the type of its elements, to the compiled readers and writers.
#pragma once

#include <kokkos/base/complex.hpp>
#include <kokkos/base/half.hpp>
#include <kokkos/copy/deep_copy.hpp>

#include <cstddef>
#include <string>
#include <type_traits>
#include <utility>

namespace Kokkos::detail::io {

// The letters are NumPy's. A raw element is bytes with no meaning that a file could state.
enum class Kind : char {
  boolean = 'b',
  signed_integer = 'i',
  unsigned_integer = 'u',
  real = 'f',
  complex = 'c',
  raw = 'V'
};

struct Element {
  Kind kind;
  std::size_t bytes;

  bool operator==(const Element&) const = default;
};

template <class T>
constexpr Kind kind_of() {
  static_assert(std::is_trivially_copyable_v<T> && !std::is_pointer_v<T>,
                "A file can hold only elements that are trivially copyable, and no pointers.");
  if constexpr (std::is_enum_v<T>)
    return kind_of<std::underlying_type_t<T>>();
  else if constexpr (std::is_same_v<T, bool>)
    return Kind::boolean;
  else if constexpr (std::is_integral_v<T> && sizeof(T) <= 8)
    return std::is_signed_v<T> ? Kind::signed_integer : Kind::unsigned_integer;
  else if constexpr (std::is_same_v<T, Experimental::half_t> || std::is_same_v<T, float> ||
                     std::is_same_v<T, double> || std::is_same_v<T, long double>)
    return Kind::real;
  else if constexpr (is_complex<T> || StdComplex<T>)
    return kind_of<typename T::value_type>() == Kind::real && sizeof(T) >= 8 ? Kind::complex
                                                                             : Kind::raw;
  else
    return Kind::raw;
}

template <class AnyView, class T = typename AnyView::non_const_value_type>
inline constexpr Element element_of{io::kind_of<T>(), sizeof(T)};

// Whether an element is one of the numbers that every program knows: an integer, float or double.
constexpr bool is_plain_number(Element element) {
  if (element.kind == Kind::real) return element.bytes == 4 || element.bytes == 8;
  return element.kind != Kind::complex && element.kind != Kind::raw;
}

struct Array {
  ArrayRef elements;
  Element element;
  Backend backend;  // of the View's execution space
  Tracker owner;
};

// A View that compiled code can address, for the values of one that it cannot.
template <class AnyView>
using PlainLike = View<typename AnyView::non_const_data_type, typename AnyView::device_type>;

// A View of type `Made`, uninitialised. R runs over the extents that its type leaves open.
template <class Made, std::size_t... R>
Made allocate_as(const char* label, [[maybe_unused]] const Shape& shape,
                 std::index_sequence<R...> /*dimensions*/) {
  return Made(Kokkos::view_alloc(std::string(label), WithoutInitializing), shape.extent[R]...);
}

template <class Made>
Made allocate_as(const char* label, const Shape& shape) {
  return io::allocate_as<Made>(label, shape,
                               std::make_index_sequence<Made::traits::rank_dynamic>{});
}

template <class AnyView>
PlainLike<AnyView> allocate_plain(const AnyView& view) {
  const ArrayRef outline = detail::outline_of(view);
  return io::allocate_as<PlainLike<AnyView>>(label_of(outline.record), outline.shape);
}

// The View's own elements, or a copy if its layout or accessor is the program's.
template <class AnyView>
Array array_for(const AnyView& view) {
  static_assert(!AnyView::impl_is_customized,
                "Elements that choose their own accessor have no form in a file. Write a View of "
                "their values.");
  if constexpr (PlainView<AnyView>) {
    return {detail::outline_of(view), element_of<AnyView>, AnyView::execution_space::backend,
            ViewAccess::tracker(view)};
  } else {
    const auto plain = io::allocate_plain(view);
    Kokkos::deep_copy(plain, view);
    return io::array_for(plain);
  }
}

}  // namespace Kokkos::detail::io
