// The two built-in accessors, and how a View holds and applies any accessor.
#pragma once

#include <kokkos/view/atomic_reference.hpp>

#include <cstddef>
#include <type_traits>
#include <utility>

namespace Kokkos {

// Gives plain references. It is the accessor of an mdspan or a View that names no other.
template <class Element>
struct default_accessor {
  using offset_policy = default_accessor;
  using element_type = Element;
  using reference = Element&;
  using data_handle_type = Element*;

  default_accessor() = default;
  template <class Other>
    requires std::is_convertible_v<Other (*)[], Element (*)[]>
  KOKKOS_FUNCTION constexpr default_accessor(default_accessor<Other>) noexcept {}

  KOKKOS_FORCEINLINE_FUNCTION constexpr Element& access(Element* data,
                                                        std::size_t i) const noexcept {
    return data[i];
  }
  KOKKOS_FUNCTION constexpr Element* offset(Element* data, std::size_t i) const noexcept {
    return data + i;
  }
};

namespace detail {

// The accessor that the Atomic memory trait stands for. It converts to and from the default one.
template <class Element>
struct AtomicAccessor : default_accessor<Element> {
  using offset_policy = AtomicAccessor;
  using reference = AtomicReference<Element>;

  AtomicAccessor() = default;
  template <class Other>
    requires std::is_convertible_v<Other (*)[], Element (*)[]>
  KOKKOS_FUNCTION constexpr AtomicAccessor(default_accessor<Other>) noexcept {}

  KOKKOS_FORCEINLINE_FUNCTION reference access(Element* data, std::size_t i) const noexcept {
    return data[i];
  }
};

// An accessor's data_handle_type is a pointer, or a class that is made from one and has get().
template <class Handle>
struct HandleTraits {
  using pointer = void;
};
template <class T>
struct HandleTraits<T*> {
  using pointer = T*;
};
template <class Handle>
  requires requires(const Handle& handle) { Handle(handle.get()); }
struct HandleTraits<Handle> {
  using pointer = decltype(std::declval<const Handle&>().get());
};

// What a View of `Value` elements stores and returns when it has this accessor. A View of const
// elements may share an accessor with a writable one, so it makes the reference read-only itself.
template <class Value, class Accessor>
struct AccessTypes {
  using pointer = typename HandleTraits<typename Accessor::data_handle_type>::pointer;
  using Given = typename Accessor::reference;
  static_assert(std::is_pointer_v<pointer> && std::is_default_constructible_v<Accessor>,
                "A View's accessor needs a default constructor, and a data_handle_type that is a "
                "pointer.");
  static_assert(std::is_same_v<const typename Accessor::element_type, const Value>,
                "A View's accessor must have the View's element type as its element_type.");

  using Writable = std::remove_const_t<std::remove_pointer_t<pointer>>;
  using stored = std::conditional_t<std::is_const_v<Value>, const Writable, Writable>;
  using reference = std::conditional_t<
      !std::is_const_v<Value> || std::is_const_v<typename Accessor::element_type>, Given,
      std::conditional_t<std::is_reference_v<Given>, Value&, std::remove_const_t<Value>>>;
};
template <class Value>
struct AccessTypes<Value, default_accessor<Value>> {
  using pointer = Value*;
  using stored = Value;
  using reference = Value&;
};

// The base of a View that holds its accessor. One with no state takes no room.
template <class Accessor, bool HasState = !std::is_empty_v<Accessor>>
class AccessorHolder {
 public:
  KOKKOS_FORCEINLINE_FUNCTION constexpr Accessor accessor() const { return Accessor(); }

 protected:
  template <class Other>
  KOKKOS_FUNCTION constexpr void set_accessor(const Other& /*other*/) {}
};

template <class Accessor>
class AccessorHolder<Accessor, true> {
 public:
  KOKKOS_FORCEINLINE_FUNCTION constexpr const Accessor& accessor() const { return accessor_; }

 protected:
  template <class Other>
  KOKKOS_FUNCTION constexpr void set_accessor(const Other& other) {
    accessor_ = Accessor(other);
  }

 private:
  Accessor accessor_{};
};

}  // namespace detail
}  // namespace Kokkos
