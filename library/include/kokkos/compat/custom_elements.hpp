// Element types that choose their accessor, as Sacado's numbers with derivatives do. A program
// declares these functions beside its types, where argument-dependent lookup finds them:
//
//   customize_view_arguments(ViewArguments<T, Layout, Device, Traits>)    names the accessor
//   allocation_size_from_mapping_and_accessor(mapping, accessor)          optional
//   accessor_from_mapping_and_accessor_arg(AccessorTypeTag<A>, mapping, AccessorArg_t)    optional
#pragma once

#include <kokkos/extras/mdspan_layouts.hpp>
#include <kokkos/view/view.hpp>

#include <cstddef>
#include <type_traits>

namespace Kokkos {
namespace Impl {

template <class Value, class Layout, class Device, class Flags>
struct ViewArguments {
  using value_type = Value;
  using array_layout = Layout;
  using device_type = Device;
  using memory_traits = Flags;
};

// A View's offsets have 64 bits, whatever `Index` is.
template <class Index, class Accessor>
struct ViewCustomArguments {
  using index_type = Index;
  using accessor_type = Accessor;
};

template <class Accessor>
struct AccessorTypeTag {};

using AccessorArg_t = detail::ElementWidth;

// A pointer that keeps a View's memory alive, if it came from data_handle(). The one that a View
// passes to its accessor owns nothing, so indexing touches no count.
template <class T, class MemorySpace>
class ReferenceCountedDataHandle {
 public:
  using value_type = T;
  using pointer = T*;
  using reference = T&;
  using memory_space = MemorySpace;

  ReferenceCountedDataHandle() = default;
  KOKKOS_FORCEINLINE_FUNCTION ReferenceCountedDataHandle(T* data) : data_(data) {}
  KOKKOS_FUNCTION ReferenceCountedDataHandle(T* data, detail::Tracker owner)
      : data_(data), owner_(static_cast<detail::Tracker&&>(owner)) {}

  template <class Other, class Space>
    requires std::is_convertible_v<Other*, T*>
  KOKKOS_FUNCTION ReferenceCountedDataHandle(const ReferenceCountedDataHandle<Other, Space>& other)
      : ReferenceCountedDataHandle(other.get(), other.impl_track()) {}

  // Another place in the same allocation.
  KOKKOS_FUNCTION ReferenceCountedDataHandle(const ReferenceCountedDataHandle& other, T* data)
      : ReferenceCountedDataHandle(data, other.owner_) {}

  KOKKOS_FORCEINLINE_FUNCTION T* get() const noexcept { return data_; }
  KOKKOS_FORCEINLINE_FUNCTION operator T*() const noexcept { return data_; }
  KOKKOS_FUNCTION const detail::Tracker& impl_track() const { return owner_; }

 private:
  T* data_ = nullptr;
  detail::Tracker owner_;
};

// An option of view_alloc that only names a type.
template <class Specialize, class Value>
struct CommonViewAllocProp {
  using is_view_options = void;
  using value_type = Value;
  using data_type = Value;
  using scalar_array_type = Value;
};

}  // namespace Impl

// Its value_type can hold the elements of all the arrays. A library whose elements have a width
// overloads it to pass that on.
template <class... Arrays>
KOKKOS_FUNCTION auto common_view_alloc_prop(const Arrays&...) {
  return Impl::CommonViewAllocProp<void, std::common_type_t<typename Arrays::value_type...>>();
}

namespace detail {

template <class Value, class Layout, class Device, class Flags>
using ChosenAccessor = typename decltype(customize_view_arguments(
    Impl::ViewArguments<Value, Layout, Device, Flags>()))::accessor_type;

template <class Value, class Layout, class Device, class Flags>
  requires(std::is_class_v<Value> &&
           requires { typename ChosenAccessor<Value, Layout, Device, Flags>; })
struct ElementChoice<Value, Layout, Device, Flags> {
  using accessor = ChosenAccessor<Value, Layout, Device, Flags>;
};

template <class Accessor>
struct WideAccessor {
  using Tag = Impl::AccessorTypeTag<Accessor>;

  template <class Mapping>
  static constexpr bool follows_mapping = requires(const Mapping& mapping) {
    accessor_from_mapping_and_accessor_arg(Tag(), mapping, ElementWidth());
  };

  template <class Mapping>
  KOKKOS_FUNCTION static Accessor make([[maybe_unused]] const Mapping& mapping,
                                       [[maybe_unused]] std::size_t width) {
    if constexpr (follows_mapping<Mapping>)
      return accessor_from_mapping_and_accessor_arg(Tag(), mapping, ElementWidth{width});
    else if constexpr (std::is_constructible_v<Accessor, std::size_t>)
      return Accessor(width);
    else
      return Accessor();
  }

  // The width is what one element stores.
  template <class Other, class Mapping>
  KOKKOS_FUNCTION static Accessor refit(const Other& other,
                                        [[maybe_unused]] const Mapping& mapping) {
    if constexpr (follows_mapping<Mapping>)
      return make(mapping, stored(Accessor(other), layout_right::mapping<extents<std::size_t>>()));
    else
      return Accessor(other);
  }

#ifdef KOKKOS_COMPILER_NVCC
#pragma nv_exec_check_disable  // a program's function need not run on a GPU
#endif
  template <class Mapping>
  KOKKOS_FUNCTION static std::size_t stored([[maybe_unused]] const Accessor& accessor,
                                            const Mapping& mapping) {
    if constexpr (requires { allocation_size_from_mapping_and_accessor(mapping, accessor); })
      return allocation_size_from_mapping_and_accessor(mapping, accessor);
    else
      return mapping.required_span_size();
  }
};

}  // namespace detail
}  // namespace Kokkos
