// A number with derivatives, whose Views store plain doubles. It uses Kokkos as Sacado does.
#pragma once

#include <Kokkos_Core.hpp>

#include <cstddef>
#include <type_traits>

namespace derivatives {

// The value comes first, and then the derivatives.
struct Number {
  static constexpr std::size_t most = 4;

  KOKKOS_FUNCTION friend Number operator*(const Number& a, const Number& b) {
    Number product{{a.part[0] * b.part[0]}};
    for (std::size_t k = 1; k < most; ++k)
      product.part[k] = a.part[0] * b.part[k] + a.part[k] * b.part[0];
    return product;
  }

  double part[most] = {};
};

template <class Part>
struct Reference {
  KOKKOS_FUNCTION Part& operator[](std::size_t k) const { return first[k * stride]; }
  KOKKOS_FUNCTION operator Number() const {
    Number number;
    for (std::size_t k = 0; k < width; ++k) number.part[k] = (*this)[k];
    return number;
  }
  KOKKOS_FUNCTION void operator=(const Number& number) const {
    for (std::size_t k = 0; k < width; ++k) (*this)[k] = number.part[k];
  }

  Part* first;
  std::size_t width, stride;
};

// With a `stride` of 1 the parts of a number are neighbours. Otherwise each part has an array.
template <class Element, class MemorySpace, bool Interleaved>
struct Accessor {
  using Part = std::conditional_t<std::is_const_v<Element>, const double, double>;
  using element_type = Element;
  using data_handle_type = Kokkos::Impl::ReferenceCountedDataHandle<Part, MemorySpace>;
  using reference = Reference<Part>;
  using offset_policy = Accessor;

  Accessor() = default;
  KOKKOS_FUNCTION Accessor(std::size_t parts, std::size_t span)
      : width(parts), stride(Interleaved ? 1 : span) {}
  template <class E, class Space, bool Other>
  KOKKOS_FUNCTION Accessor(const Accessor<E, Space, Other>& other)
      : width(other.width), stride(other.stride) {}

  KOKKOS_FUNCTION data_handle_type offset(const data_handle_type& data, std::size_t i) const {
    return {data, data.get() + (stride == 1 ? i * width : i)};
  }
  KOKKOS_FUNCTION reference access(const data_handle_type& data, std::size_t i) const {
    return {offset(data, i).get(), width, stride};
  }

  std::size_t width = 1, stride = 1;
};

template <class Element, class Layout, class Device, class Traits>
  requires std::is_same_v<const Element, const Number>
constexpr auto customize_view_arguments(
    Kokkos::Impl::ViewArguments<Element, Layout, Device, Traits>) {
  return Kokkos::Impl::ViewCustomArguments<std::size_t,
                                           Accessor<Element, typename Device::memory_space,
                                                    std::is_same_v<Layout, Kokkos::LayoutRight>>>();
}

template <class Mapping, class Element, class Space, bool Interleaved>
KOKKOS_FUNCTION std::size_t allocation_size_from_mapping_and_accessor(
    const Mapping& mapping, const Accessor<Element, Space, Interleaved>& accessor) {
  return mapping.required_span_size() * accessor.width;
}

template <class Mapping, class Element, class Space, bool Interleaved>
KOKKOS_FUNCTION Accessor<Element, Space, Interleaved> accessor_from_mapping_and_accessor_arg(
    Kokkos::Impl::AccessorTypeTag<Accessor<Element, Space, Interleaved>>, const Mapping& mapping,
    Kokkos::Impl::AccessorArg_t width) {
  return {width.value, mapping.required_span_size()};
}

}  // namespace derivatives
