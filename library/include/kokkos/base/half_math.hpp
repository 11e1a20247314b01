// The maths functions for half_t and bhalf_t. Most compute in float and round the result.
#pragma once

#include <kokkos/base/half.hpp>
#include <kokkos/base/macros.hpp>
#include <kokkos/base/math.hpp>

#include <type_traits>

namespace Kokkos {
namespace detail {

// Halves of one format give that format. Among other types a half counts as float.
template <class First, class... Rest>
using HalfPromoted = std::conditional_t<(std::is_same_v<First, Rest> && ...), First,
                                        Promoted<Widened<First>, Widened<Rest>...>>;

template <class... T>
concept SomeHalf = (Half<T> || ...) && (Number<T> && ...);

template <class T>
KOKKOS_FUNCTION Widened<T> widen(T x) {
  return static_cast<Widened<T>>(x);
}

}  // namespace detail

#define KOKKOSCTL_ROUNDED(NAME)                 \
  template <detail::Half H>                     \
  KOKKOS_FUNCTION H NAME(H x) {                 \
    return Kokkos::NAME(static_cast<float>(x)); \
  }
#define KOKKOSCTL_EXACT(NAME)              \
  template <detail::Half H>                \
  KOKKOS_FUNCTION auto NAME(H x) {         \
    return Kokkos::NAME(detail::widen(x)); \
  }
#define KOKKOSCTL_TWO(NAME)                                   \
  template <class A, class B>                                 \
    requires detail::SomeHalf<A, B>                           \
  KOKKOS_FUNCTION detail::HalfPromoted<A, B> NAME(A x, B y) { \
    return Kokkos::NAME(detail::widen(x), detail::widen(y));  \
  }
#define KOKKOSCTL_THREE(NAME)                                                  \
  template <class A, class B, class C>                                         \
    requires detail::SomeHalf<A, B, C>                                         \
  KOKKOS_FUNCTION detail::HalfPromoted<A, B, C> NAME(A x, B y, C z) {          \
    return Kokkos::NAME(detail::widen(x), detail::widen(y), detail::widen(z)); \
  }
#define KOKKOSCTL_COMPARISON(NAME)                           \
  template <class A, class B>                                \
    requires detail::SomeHalf<A, B>                          \
  KOKKOS_FUNCTION bool NAME(A x, B y) {                      \
    return Kokkos::NAME(detail::widen(x), detail::widen(y)); \
  }
#define KOKKOSCTL_WITH_EXPONENT(NAME, EXPONENT)           \
  template <detail::Half H>                               \
  KOKKOS_FUNCTION H NAME(H x, EXPONENT exponent) {        \
    return Kokkos::NAME(static_cast<float>(x), exponent); \
  }
KOKKOSCTL_MATH_REAL_TO_REAL(KOKKOSCTL_ROUNDED)
KOKKOSCTL_ROUNDED(abs)
KOKKOSCTL_ROUNDED(rsqrt)
KOKKOSCTL_ROUNDED(rcp)
KOKKOSCTL_MATH_REAL_TO_INTEGER(KOKKOSCTL_EXACT)
KOKKOSCTL_MATH_REAL_TO_BOOL(KOKKOSCTL_EXACT)
KOKKOSCTL_MATH_TWO_REALS(KOKKOSCTL_TWO)
KOKKOSCTL_TWO(pow)
KOKKOSCTL_TWO(hypot)
KOKKOSCTL_THREE(hypot)
KOKKOSCTL_THREE(fma)
KOKKOSCTL_COMPARISON(isgreater)
KOKKOSCTL_COMPARISON(isgreaterequal)
KOKKOSCTL_COMPARISON(isless)
KOKKOSCTL_COMPARISON(islessequal)
KOKKOSCTL_COMPARISON(islessgreater)
KOKKOSCTL_COMPARISON(isunordered)
KOKKOSCTL_WITH_EXPONENT(frexp, int*)
KOKKOSCTL_WITH_EXPONENT(ldexp, int)
KOKKOSCTL_WITH_EXPONENT(scalbn, int)
KOKKOSCTL_WITH_EXPONENT(scalbln, long)
#undef KOKKOSCTL_ROUNDED
#undef KOKKOSCTL_EXACT
#undef KOKKOSCTL_TWO
#undef KOKKOSCTL_THREE
#undef KOKKOSCTL_COMPARISON
#undef KOKKOSCTL_WITH_EXPONENT

// A half is a complex number with no imaginary part, as any real number is.
template <detail::Half H>
KOKKOS_FUNCTION constexpr H real(H x) noexcept {
  return x;
}
template <detail::Half H>
KOKKOS_FUNCTION constexpr H imag(H /*x*/) noexcept {
  return H::from_bits(0);
}

// The rest depend on the format: in float, they would answer for float.

template <int FractionBits>
KOKKOS_FUNCTION basic_half<FractionBits> nextafter(basic_half<FractionBits> from,
                                                   basic_half<FractionBits> to) {
  using H = basic_half<FractionBits>;
  if (Kokkos::isunordered(from, to)) return H::from_bits(H::format::quiet_nan);
  if (from == to) return to;
  if (from == 0) return H::from_bits((to.bits() & H::format::sign) | 1);
  const bool away_from_zero = (from < to) == (from > 0);
  return H::from_bits(away_from_zero ? from.bits() + 1 : from.bits() - 1);
}

template <detail::Half H>
KOKKOS_FUNCTION int fpclassify(H x) {
  return detail::classify(detail::widen(x), H::format::widen(H::format::smallest_normal));
}
template <detail::Half H>
KOKKOS_FUNCTION bool isnormal(H x) {
  return Kokkos::fpclassify(x) == FP_NORMAL;
}

}  // namespace Kokkos
