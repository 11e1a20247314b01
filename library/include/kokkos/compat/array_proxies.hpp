// The forms of Array, from before Kokkos 4.4, that refer to elements held elsewhere.
#pragma once

#include <kokkos/base/array.hpp>

#include <cstddef>
#include <type_traits>

namespace Kokkos {

template <>
struct Array<> {
  struct contiguous {};
  struct strided {};
};

template <class T, class Proxy>
  requires std::is_same_v<Proxy, Array<>::contiguous> || std::is_same_v<Proxy, Array<>::strided>
struct Array<T, ~std::size_t{0}, Proxy> {
  using value_type = T;
  using pointer = T*;
  using const_pointer = const T*;
  using reference = T&;
  using const_reference = const T&;
  using size_type = std::size_t;
  using difference_type = std::ptrdiff_t;

  KOKKOS_FUNCTION constexpr Array(T* first, size_type count, size_type stride = 1)
      : first_(first),
        count_(count),
        stride_(std::is_same_v<Proxy, Array<>::strided> ? stride : 1) {}
  Array(const Array&) = default;

  // Assignment copies the elements that both have.
  // NOLINTNEXTLINE(bugprone-unhandled-self-assignment): each element is assigned to itself
  KOKKOS_FUNCTION Array& operator=(const Array& other) { return assign(other); }
  template <size_type N, class Other>
  KOKKOS_FUNCTION Array& operator=(const Array<T, N, Other>& other) {
    return assign(other);
  }

  KOKKOS_FUNCTION constexpr bool empty() const { return count_ == 0; }
  KOKKOS_FUNCTION constexpr size_type size() const { return count_; }
  KOKKOS_FUNCTION constexpr size_type max_size() const { return count_; }
  KOKKOS_FUNCTION constexpr T* data() const { return first_; }
  KOKKOS_FUNCTION constexpr T& operator[](size_type i) const { return first_[i * stride_]; }

 private:
  template <class Other>
  KOKKOS_FUNCTION Array& assign(const Other& other) {
    for (size_type i = 0; i < count_ && i < other.size(); ++i) (*this)[i] = other[i];
    return *this;
  }

  T* first_;
  size_type count_, stride_;
};

}  // namespace Kokkos
