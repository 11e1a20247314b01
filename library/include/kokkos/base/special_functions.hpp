// The exponential integral, and the error functions of a complex argument.
#pragma once

#include <kokkos/base/complex_math.hpp>
#include <kokkos/base/math.hpp>

#include <numbers>
#include <type_traits>

namespace Kokkos {
namespace detail {

// The special functions work in double, whatever they are given. The type depends on T so that a
// program pays to compile only those that it calls.
template <class T>
using WorkingReal = std::conditional_t<std::is_void_v<T>, T, double>;

inline constexpr double euler_gamma = std::numbers::egamma;
inline constexpr double pi = std::numbers::pi;
inline constexpr double root_pi = 1.77245385090551603;

// Faddeeva's w(z) = exp(-z^2) erfc(-iz) for Re z >= 0 and Im z >= 0: a trapezium rule with a
// correction for the pole, after Al Azah and Chandler-Wilde, SIAM J. Numer. Anal. 59 (2021). The
// nodes are those that stay furthest from z.
template <class R>
KOKKOS_FUNCTION complex<R> faddeeva(const complex<R>& z) {
  constexpr int nodes = 12;
  constexpr R step = 0.51166335397324424;  // sqrt(pi / nodes)
  const complex<R> i(0, 1);
  const R x = z.real(), y = z.imag();
  if (Kokkos::isinf(x) || Kokkos::isinf(y)) return 0;
  if (x + y > 1e8) return i / z / root_pi;

  const R between = x / step - Kokkos::floor(x / step);
  const bool on_grid = y < x && between >= 0.25 && between <= 0.75;
  complex<R> sum = on_grid ? R(0.5) / (z * z) : complex<R>(0);
  for (int k = nodes - 1; k >= (on_grid ? 1 : 0); --k) {
    const R t = (k + (on_grid ? 0 : 0.5)) * step;
    sum += Kokkos::exp(-t * t) / ((z - t) * (z + t));
  }
  const complex<R> rule = 2 * step / pi * i * z * sum;
  if (y >= pi / step) return rule;
  const complex<R> turn = Kokkos::exp(-2 * pi / step * i * z);
  return rule + R(2) * Kokkos::exp(-z * z) / (on_grid ? R(1) - turn : R(1) + turn);
}

template <class R>
KOKKOS_FUNCTION complex<R> scaled_erfc(const complex<R>& z) {
  const complex<R> w = detail::faddeeva(complex<R>(Kokkos::abs(z.imag()), Kokkos::abs(z.real())));
  const complex<R> right = z.imag() == 0                      ? w.real()
                           : (z.imag() < 0) == (z.real() < 0) ? conj(w)
                                                              : w;
  if (!(z.real() < 0)) return right;
  if (z.imag() == 0) return 2 * Kokkos::exp(z.real() * z.real()) - right.real();
  return R(2) * Kokkos::exp(z * z) - right;
}

}  // namespace detail

namespace Experimental {

// The exponential integral E1. It is infinite at 0, and minus infinity below.
template <class T>
KOKKOS_FUNCTION T expint1(const T& argument) {
  using R = detail::WorkingReal<T>;
  const R x = argument;
  if (x <= 0) return x < 0 ? -infinity_v<T> : infinity_v<T>;
  R tail = 0;
  if (x < 0.5) {
    for (int k = 16; k > 0; --k) tail = x / k * (R(1) / k - tail);
    return static_cast<T>(tail - detail::euler_gamma - Kokkos::log(x));
  }
  // A continued fraction, summed from its end.
  for (int k = x < 1e3 ? 12 + static_cast<int>(130 / x) : 12; k > 0; --k)
    tail = k / (1 + k / (x + tail));
  return static_cast<T>(Kokkos::exp(-x) / (x + tail));
}

// exp(z^2) erfc(z), which stays in range where each factor does not.
template <class T>
KOKKOS_FUNCTION complex<T> erfcx(const complex<T>& z) {
  return detail::scaled_erfc<detail::WorkingReal<T>>(z);
}
template <detail::FloatingPoint T>
KOKKOS_FUNCTION T erfcx(T x) {
  return static_cast<T>(detail::scaled_erfc<detail::WorkingReal<T>>(x).real());
}

// The error function.
template <class T>
KOKKOS_FUNCTION complex<T> erf(const complex<T>& argument) {
  using R = detail::WorkingReal<T>;
  const R sign = argument.real() < 0 ? -1 : 1;
  const complex<R> z = sign * complex<R>(argument);
  if (Kokkos::abs(z) < 1) {  // where 1 - erfc(z) would cancel
    complex<R> tail = 0;
    for (int k = 20; k > 0; --k) tail = -z * z / R(k) * (R(1) / (2 * k + 1) + tail);
    return 2 * sign / detail::root_pi * z * (R(1) + tail);
  }
  if (z.real() > 30 + Kokkos::abs(z.imag())) return sign;
  const complex<R> value = sign * (R(1) - Kokkos::exp(-z * z) * detail::scaled_erfc(z));
  return complex<R>(z.real() == 0 ? 0 : value.real(), value.imag());
}

}  // namespace Experimental
}  // namespace Kokkos
