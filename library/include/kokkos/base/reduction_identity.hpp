// The value that each built-in reducer starts from. Programs specialise it for their own types.
#pragma once

#include <kokkos/base/macros.hpp>

#include <limits>
#include <type_traits>

namespace Kokkos {
namespace detail {

// Under -ffinite-math-only a comparison with infinity may go either way, and no data holds one.
#if defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__
inline constexpr bool infinity_is_usable = false;
#else
inline constexpr bool infinity_is_usable = true;
#endif

template <class T, bool Infinite = std::numeric_limits<T>::has_infinity && infinity_is_usable>
struct Extremes {
  static constexpr T greatest = std::numeric_limits<T>::max();
  static constexpr T least = std::numeric_limits<T>::lowest();
};
template <class T>
struct Extremes<T, true> {
  static constexpr T greatest = std::numeric_limits<T>::infinity();
  static constexpr T least = -greatest;
};

}  // namespace detail

// Has a static function for each reducer that T is to work with: sum(), prod(), min() and so on.
template <class T>
struct reduction_identity;

template <class T>
  requires std::is_arithmetic_v<T>
struct reduction_identity<T> {
  KOKKOS_FUNCTION static constexpr T sum() noexcept { return static_cast<T>(0); }
  KOKKOS_FUNCTION static constexpr T prod() noexcept { return static_cast<T>(1); }
  KOKKOS_FUNCTION static constexpr T land() noexcept { return static_cast<T>(1); }
  KOKKOS_FUNCTION static constexpr T lor() noexcept { return static_cast<T>(0); }

  // Inlined, so that the linker cannot take them from a file built with other floating-point flags.
  KOKKOS_FORCEINLINE_FUNCTION static constexpr T min() noexcept {
    return detail::Extremes<T>::greatest;
  }
  KOKKOS_FORCEINLINE_FUNCTION static constexpr T max() noexcept {
    return detail::Extremes<T>::least;
  }

  KOKKOS_FUNCTION static constexpr T band() noexcept
    requires std::is_integral_v<T>
  {
    return static_cast<T>(-1);
  }
  KOKKOS_FUNCTION static constexpr T bor() noexcept
    requires std::is_integral_v<T>
  {
    return static_cast<T>(0);
  }
};

}  // namespace Kokkos
