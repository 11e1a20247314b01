// The members of std::numeric_limits as separate constants, which device code can read. A trait
// has no `value` for a type that it does not apply to.
#pragma once

#include <limits>
#include <type_traits>

namespace Kokkos {
namespace detail {

template <class T>
inline constexpr bool is_half = false;  // half.hpp says otherwise for its types

template <class T>
concept FloatingPoint = std::is_floating_point_v<T> || is_half<T>;

template <class T>
concept Number = std::is_integral_v<T> || FloatingPoint<T>;

}  // namespace detail

// Each is defined in Experimental, where programs for Kokkos 5.1 and earlier specialise it.
#define KOKKOSCTL_TRAIT(NAME, APPLIES, MEMBER)                       \
  namespace detail {                                                 \
  template <class T>                                                 \
  struct NAME##_of {};                                               \
  template <APPLIES T>                                               \
  struct NAME##_of<T> {                                              \
    static constexpr auto value = std::numeric_limits<T>::MEMBER;    \
  };                                                                 \
  }                                                                  \
  namespace Experimental {                                           \
  template <class T>                                                 \
  struct NAME : ::Kokkos::detail::NAME##_of<std::remove_cv_t<T>> {}; \
  template <class T>                                                 \
  inline constexpr auto NAME##_v = NAME<T>::value;                   \
  }                                                                  \
  using Experimental::NAME, Experimental::NAME##_v;

KOKKOSCTL_TRAIT(infinity, FloatingPoint, infinity())
KOKKOSCTL_TRAIT(finite_min, Number, lowest())
KOKKOSCTL_TRAIT(finite_max, Number, max())
KOKKOSCTL_TRAIT(epsilon, FloatingPoint, epsilon())
KOKKOSCTL_TRAIT(round_error, FloatingPoint, round_error())
KOKKOSCTL_TRAIT(norm_min, FloatingPoint, min())
KOKKOSCTL_TRAIT(denorm_min, FloatingPoint, denorm_min())
KOKKOSCTL_TRAIT(quiet_NaN, FloatingPoint, quiet_NaN())
KOKKOSCTL_TRAIT(signaling_NaN, FloatingPoint, signaling_NaN())

KOKKOSCTL_TRAIT(digits, Number, digits)
KOKKOSCTL_TRAIT(digits10, Number, digits10)
KOKKOSCTL_TRAIT(max_digits10, FloatingPoint, max_digits10)
KOKKOSCTL_TRAIT(radix, Number, radix)
KOKKOSCTL_TRAIT(min_exponent, FloatingPoint, min_exponent)
KOKKOSCTL_TRAIT(min_exponent10, FloatingPoint, min_exponent10)
KOKKOSCTL_TRAIT(max_exponent, FloatingPoint, max_exponent)
KOKKOSCTL_TRAIT(max_exponent10, FloatingPoint, max_exponent10)
#undef KOKKOSCTL_TRAIT

}  // namespace Kokkos
