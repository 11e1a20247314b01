// kokkos_swap: std::swap for host and device. Under the name `swap`, argument-dependent lookup
// would make the two ambiguous.
#pragma once

#include <kokkos/base/macros.hpp>

#include <cstddef>
#include <type_traits>

namespace Kokkos {

// Exchanges two values. The library calls it unqualified, so a type may bring its own overload.
template <class T>
  requires std::is_move_constructible_v<T> && std::is_move_assignable_v<T>
KOKKOS_FUNCTION constexpr void kokkos_swap(T& a,
                                           T& b) noexcept(std::is_nothrow_move_constructible_v<T> &&
                                                          std::is_nothrow_move_assignable_v<T>) {
  T held(static_cast<T&&>(a));
  a = static_cast<T&&>(b);
  b = static_cast<T&&>(held);
}

namespace detail {

// These look through built-in arrays, and find a type's own kokkos_swap too.
template <class T>
concept Swappable = requires(std::remove_all_extents_t<T>& x) { kokkos_swap(x, x); };

template <class T>
concept NothrowSwappable = requires(std::remove_all_extents_t<T>& x) {
  { kokkos_swap(x, x) } noexcept;
};

}  // namespace detail

template <detail::Swappable T, std::size_t N>
KOKKOS_FUNCTION constexpr void kokkos_swap(T (&a)[N],
                                           T (&b)[N]) noexcept(detail::NothrowSwappable<T>) {
  for (std::size_t i = 0; i < N; ++i) kokkos_swap(a[i], b[i]);
}

}  // namespace Kokkos
