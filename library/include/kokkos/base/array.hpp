// Kokkos::Array: std::array for host and device.
#pragma once

#include <kokkos/base/error.hpp>
#include <kokkos/base/macros.hpp>
#include <kokkos/base/swap.hpp>

#include <cstddef>
#include <type_traits>
#include <utility>

namespace Kokkos {
namespace detail {

template <class T, std::size_t N>
struct ArrayStorage {
  using type = T[N];
};

// C++ has no T[0]. This decays to a pointer, as an array does.
template <class T>
struct ArrayStorage<T, 0> {
  struct type {
    KOKKOS_FUNCTION constexpr operator T*() const noexcept { return nullptr; }
  };
};

}  // namespace detail

// N elements by value, as in std::array. The defaults and `Proxy` serve compat/array_proxies.hpp.
template <class T = void, std::size_t N = ~std::size_t{0}, class Proxy = void>
struct Array {
  using value_type = T;
  using pointer = T*;
  using const_pointer = const T*;
  using reference = T&;
  using const_reference = const T&;
  using size_type = std::size_t;
  using difference_type = std::ptrdiff_t;

  // Public only because an aggregate has no private members.
  typename detail::ArrayStorage<T, N>::type elements_;

  KOKKOS_FUNCTION static constexpr bool empty() noexcept { return N == 0; }
  KOKKOS_FUNCTION static constexpr size_type size() noexcept { return N; }
  KOKKOS_FUNCTION constexpr size_type max_size() const noexcept { return N; }

  KOKKOS_FORCEINLINE_FUNCTION constexpr reference operator[](size_type i) {
    check(i);
    return elements_[i];
  }
  KOKKOS_FORCEINLINE_FUNCTION constexpr const_reference operator[](size_type i) const {
    check(i);
    return elements_[i];
  }

  KOKKOS_FUNCTION constexpr pointer data() noexcept { return elements_; }
  KOKKOS_FUNCTION constexpr const_pointer data() const noexcept { return elements_; }

  KOKKOS_FUNCTION constexpr pointer begin() noexcept { return data(); }
  KOKKOS_FUNCTION constexpr const_pointer begin() const noexcept { return data(); }
  KOKKOS_FUNCTION constexpr const_pointer cbegin() const noexcept { return data(); }
  KOKKOS_FUNCTION constexpr pointer end() noexcept { return data() + N; }
  KOKKOS_FUNCTION constexpr const_pointer end() const noexcept { return data() + N; }
  KOKKOS_FUNCTION constexpr const_pointer cend() const noexcept { return data() + N; }

  KOKKOS_FUNCTION friend constexpr bool operator==(const Array& a, const Array& b) noexcept {
    for (size_type i = 0; i != N; ++i) {
      if (!(a[i] == b[i])) return false;
    }
    return true;
  }

 private:
  KOKKOS_FORCEINLINE_FUNCTION static constexpr void check([[maybe_unused]] size_type i) {
#ifdef KOKKOS_ENABLE_DEBUG_BOUNDS_CHECK
    if (N != 0 && i <= N - 1) return;
    KOKKOS_IF_ON_HOST((detail::abort_with("Kokkos::Array: index %td is outside [0, %zu)",
                                          static_cast<difference_type>(i), N);))
    KOKKOS_IF_ON_DEVICE((Kokkos::abort("Kokkos::Array: index out of bounds");))
#endif
  }
};

template <class T, class... Rest>
KOKKOS_DEDUCTION_GUIDE Array(T, Rest...) -> Array<T, 1 + sizeof...(Rest)>;

template <class T, std::size_t N>
  requires(N == 0 || detail::Swappable<T>)
KOKKOS_FUNCTION constexpr void kokkos_swap(Array<T, N>& a,
                                           Array<T, N>& b) noexcept(N == 0 ||
                                                                    detail::NothrowSwappable<T>) {
  if constexpr (N != 0) kokkos_swap(a.elements_, b.elements_);
}

namespace detail {

// `Reference` chooses between copying and moving.
template <class Reference, class T, std::size_t... I>
KOKKOS_FUNCTION constexpr Array<std::remove_cv_t<T>, sizeof...(I)> array_from(
    T* elements, std::index_sequence<I...> /*indices*/) {
  static_assert(!std::is_array_v<T>, "Kokkos::to_array takes an array of one dimension.");
  return {{static_cast<Reference>(elements[I])...}};
}

}  // namespace detail

// An Array of the elements of a built-in array, copied or moved.
template <class T, std::size_t N>
KOKKOS_FUNCTION constexpr Array<std::remove_cv_t<T>, N> to_array(T (&elements)[N]) {
  return detail::array_from<T&>(elements, std::make_index_sequence<N>{});
}
template <class T, std::size_t N>
KOKKOS_FUNCTION constexpr Array<std::remove_cv_t<T>, N> to_array(T (&&elements)[N]) {
  return detail::array_from<T&&>(elements, std::make_index_sequence<N>{});
}

template <std::size_t I, class T, std::size_t N>
  requires(I < N)
KOKKOS_FUNCTION constexpr T& get(Array<T, N>& a) noexcept {
  return a[I];
}
template <std::size_t I, class T, std::size_t N>
  requires(I < N)
KOKKOS_FUNCTION constexpr const T& get(const Array<T, N>& a) noexcept {
  return a[I];
}
template <std::size_t I, class T, std::size_t N>
  requires(I < N)
KOKKOS_FUNCTION constexpr T&& get(Array<T, N>&& a) noexcept {
  return static_cast<T&&>(a[I]);
}
template <std::size_t I, class T, std::size_t N>
  requires(I < N)
KOKKOS_FUNCTION constexpr const T&& get(const Array<T, N>&& a) noexcept {
  return static_cast<const T&&>(a[I]);
}

template <class T, std::size_t N>
KOKKOS_FUNCTION constexpr T* begin(Array<T, N>& a) noexcept {
  return a.begin();
}
template <class T, std::size_t N>
KOKKOS_FUNCTION constexpr const T* begin(const Array<T, N>& a) noexcept {
  return a.begin();
}
template <class T, std::size_t N>
KOKKOS_FUNCTION constexpr T* end(Array<T, N>& a) noexcept {
  return a.end();
}
template <class T, std::size_t N>
KOKKOS_FUNCTION constexpr const T* end(const Array<T, N>& a) noexcept {
  return a.end();
}

}  // namespace Kokkos

template <class T, std::size_t N>
struct std::tuple_size<Kokkos::Array<T, N>> : std::integral_constant<std::size_t, N> {};

template <std::size_t I, class T, std::size_t N>
struct std::tuple_element<I, Kokkos::Array<T, N>> : std::enable_if<(I < N), T> {};
