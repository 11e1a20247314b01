// Turns handles of the C interface into Views and execution spaces, and Views into handles.
#pragma once

#include <kokkos/base/complex.hpp>
#include <kokkos/base/half.hpp>
#include <kokkos/bindings/untyped.hpp>
#include <kokkos/runtime/lifecycle.hpp>
#include <kokkos/view/view.hpp>

#include <type_traits>

namespace Kokkos {
namespace detail::bindings {

template <class T>
constexpr kokkos_type element_type() {
  if (std::is_same_v<T, bool>) return KOKKOS_BOOL;
  if (std::is_integral_v<T> && sizeof(T) <= 8)
    return (std::is_signed_v<T> ? KOKKOS_INT8 : KOKKOS_UINT8) + __builtin_ctz(sizeof(T));
  if (std::is_same_v<T, Experimental::half_t>) return KOKKOS_FLOAT16;
  if (std::is_same_v<T, Experimental::bhalf_t>) return KOKKOS_BFLOAT16;
  if (std::is_same_v<T, float>) return KOKKOS_FLOAT32;
  if (std::is_same_v<T, double>) return KOKKOS_FLOAT64;
  if (std::is_same_v<T, complex<float>>) return KOKKOS_COMPLEX64;
  if (std::is_same_v<T, complex<double>>) return KOKKOS_COMPLEX128;
  return KOKKOS_STRUCT;
}

template <class AnyView>
ViewType view_type() {
  using T = typename AnyView::non_const_value_type;
  using Layout = typename AnyView::array_layout;
  using Space = typename AnyView::memory_space;
  static_assert(std::is_trivially_copyable_v<T>,
                "Another language can share only elements that are trivially copyable.");
  ViewType type{element_type<T>(),
                sizeof(T),
                alignof(T),
                std::is_const_v<typename AnyView::value_type>,
                std::is_same_v<Layout, LayoutLeft>    ? KOKKOS_LAYOUT_LEFT
                : std::is_same_v<Layout, LayoutRight> ? KOKKOS_LAYOUT_RIGHT
                                                      : KOKKOS_LAYOUT_STRIDE,
                Space::memory,
                std::is_same_v<Space, AnonymousSpace>,
                AnyView::traits::rank,
                {}};
  for (std::size_t r = 0; r < type.rank; ++r) type.static_extent[r] = AnyView::static_extent(r);
  return type;
}

// A Shape as Mapping::like reads it. Only the host calls these, but a GPU compiler cannot know.
struct ShapeReader {
  const Shape& shape;
  KOKKOS_FUNCTION std::size_t extent(std::size_t r) const { return shape.extent[r]; }
  KOKKOS_FUNCTION std::size_t stride(std::size_t r) const { return shape.stride[r]; }
};

}  // namespace detail::bindings

namespace Bindings {

// Runs the body of an extern "C" function. An exception becomes a status, and its message becomes
// kokkos_last_error().
template <class Work>
kokkos_status guarded(const Work& work) noexcept {
  return detail::bindings::guarded([&] {
    detail::bindings::require_same_runtime(is_initialized(), DefaultExecutionSpace::name(),
                                           DefaultHostExecutionSpace::name());
    work();
  });
}

// A View that shares the handle's elements. Throws std::invalid_argument unless their type, rank,
// static extents, strides and memory space suit `AnyView`.
template <class AnyView>
AnyView view_from(const kokkos_view* handle) {
  static_assert(detail::PlainView<AnyView>,
                "A handle has only the built-in layouts and accessors.");
  namespace bindings = detail::bindings;
  const bindings::ViewParts parts = bindings::parts_of(handle, bindings::view_type<AnyView>());
  return detail::ViewAccess::assemble<AnyView>(
      static_cast<typename AnyView::pointer_type>(parts.data), parts.owner,
      detail::MappingOf<typename AnyView::traits>::like(bindings::ShapeReader{parts.shape}));
}

// A new handle that shares the View's elements.
template <class Data, class... Properties>
kokkos_view* handle_to(const View<Data, Properties...>& view) {
  using AnyView = View<Data, Properties...>;
  static_assert(detail::PlainView<AnyView>,
                "A handle has only the built-in layouts and accessors.");
  static_assert(!std::is_same_v<typename AnyView::memory_space, AnonymousSpace>,
                "A handle says where its elements are, so the View needs a real memory space.");
  return detail::bindings::new_handle(
      detail::bindings::view_type<AnyView>(),
      {const_cast<typename AnyView::non_const_value_type*>(view.data()),
       detail::ViewAccess::tracker(view), detail::ViewAccess::mapping(view).shape()});
}

// The handle's instance, or the default one for null. Throws std::invalid_argument if it is of
// another execution space.
template <class Space = DefaultExecutionSpace>
Space space_from(const kokkos_instance* handle) {
  return Space(detail::bindings::instance_of(handle, Space::backend));
}

}  // namespace Bindings
}  // namespace Kokkos
