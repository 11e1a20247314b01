// The elementary functions of Kokkos::complex. Branch cuts are those of std::complex, and the sign
// of a zero picks the side. The inverse functions and tanh use Kahan's formulas, which keep their
// accuracy near the origin and the branch points, where the textbook ones cancel.
#pragma once

#include <kokkos/base/complex.hpp>
#include <kokkos/base/macros.hpp>
#include <kokkos/base/math.hpp>
#include <kokkos/base/numeric_traits.hpp>

#include <type_traits>

namespace Kokkos {

template <class T>
KOKKOS_FUNCTION constexpr T real(const complex<T>& z) noexcept {
  return z.real();
}
template <class T>
KOKKOS_FUNCTION constexpr T imag(const complex<T>& z) noexcept {
  return z.imag();
}
template <class T>
KOKKOS_FUNCTION constexpr complex<T> conj(const complex<T>& z) noexcept {
  return {z.real(), -z.imag()};
}

template <class T>
  requires std::is_arithmetic_v<T>
KOKKOS_FUNCTION constexpr detail::Promoted<T> real(T x) noexcept {
  return static_cast<detail::Promoted<T>>(x);
}
template <class T>
  requires std::is_arithmetic_v<T>
KOKKOS_FUNCTION constexpr detail::Promoted<T> imag(T /*x*/) noexcept {
  return 0;
}
template <class T>
  requires std::is_arithmetic_v<T>
KOKKOS_FUNCTION constexpr complex<detail::Promoted<T>> conj(T x) noexcept {
  return Kokkos::real(x);
}

template <class T>
KOKKOS_FUNCTION T abs(const complex<T>& z) {
  return Kokkos::hypot(z.real(), z.imag());
}

template <class T>
  requires std::is_floating_point_v<T>
KOKKOS_FUNCTION complex<T> polar(T radius, T angle = T()) {
  if (angle == 0) return {radius, angle};  // an infinite radius times sin(0) would be NaN
  return {radius * Kokkos::cos(angle), radius * Kokkos::sin(angle)};
}

namespace detail {

template <class T>
KOKKOS_FUNCTION complex<T> times_i(const complex<T>& z) {
  return {-z.imag(), z.real()};
}
template <class T>
KOKKOS_FUNCTION complex<T> over_i(const complex<T>& z) {
  return {z.imag(), -z.real()};
}

// Whether e^x comes near to overflowing. Its product with a sine or a cosine may still be finite.
template <class T>
KOKKOS_FUNCTION bool exp_is_huge(T x) {
  return x > T(max_exponent_v<T> - 1) * numbers::ln2_v<T>;
}

// e^x * direction, in two steps.
template <class T>
KOKKOS_FUNCTION complex<T> times_huge_exp(T x, const complex<T>& direction) {
  const T root = Kokkos::exp(x / 2);
  return direction * root * root;
}

}  // namespace detail

template <class T>
KOKKOS_FUNCTION complex<T> sqrt(const complex<T>& z) {
  const T x = z.real();
  const T y = z.imag();
  if (x == 0 && y == 0) return {0, y};
  if (Kokkos::isinf(y)) return {Kokkos::fabs(y), y};

  // Scaling by 1/4 or 4 keeps the sum below from overflowing, or from rounding to zero.
  const bool large = Kokkos::fabs(x) > 1 || Kokkos::fabs(y) > 1;
  const complex<T> scaled = z * T(large ? 0.25 : 4);
  const T larger =
      Kokkos::sqrt((Kokkos::fabs(scaled.real()) + Kokkos::abs(scaled)) / 2) * T(large ? 2 : 0.5);
  const T smaller = Kokkos::fabs(y) / (2 * larger);
  if (x >= 0) return {larger, Kokkos::copysign(smaller, y)};
  return {smaller, Kokkos::copysign(larger, y)};
}

template <class T>
KOKKOS_FUNCTION complex<T> exp(const complex<T>& z) {
  if (detail::exp_is_huge(z.real()) && z.imag() != 0)
    return detail::times_huge_exp(z.real(), Kokkos::polar(T(1), z.imag()));
  return Kokkos::polar(Kokkos::exp(z.real()), z.imag());
}

// Where <complex> comes before this header, std::exp is chosen instead, and its result converts.
template <detail::StdComplex Z>
KOKKOS_FUNCTION complex<typename Z::value_type> exp(const Z& z) {
  return Kokkos::exp(complex<typename Z::value_type>(z));
}

template <class T>
KOKKOS_FUNCTION complex<T> log(const complex<T>& z) {
  const T angle = Kokkos::atan2(z.imag(), z.real());
  const T radius = Kokkos::abs(z);
  if (radius > finite_max_v<T>)
    return {Kokkos::log(Kokkos::abs(z / T(2))) + numbers::ln2_v<T>, angle};
  if (!(radius > T(0.5) && radius < 2)) return {Kokkos::log(radius), angle};

  // Near the unit circle, rounding the radius would lose the digits of its logarithm.
  const T larger = Kokkos::fmax(Kokkos::fabs(z.real()), Kokkos::fabs(z.imag()));
  const T smaller = Kokkos::fmin(Kokkos::fabs(z.real()), Kokkos::fabs(z.imag()));
  return {Kokkos::log1p((larger - 1) * (larger + 1) + smaller * smaller) / 2, angle};
}

template <class T>
KOKKOS_FUNCTION complex<T> log10(const complex<T>& z) {
  return Kokkos::log(z) / numbers::ln10_v<T>;
}

template <class T, detail::ScalarFor<T> U>
KOKKOS_FUNCTION complex<detail::Promoted<T, U>> pow(const complex<T>& base, U exponent) {
  using P = detail::Promoted<T, U>;
  const complex<P> z = base;
  const auto power = static_cast<P>(exponent);
  const P radius = Kokkos::abs(z);
  if (radius > finite_max_v<P> && power != 0) return Kokkos::exp(Kokkos::log(z) * power);
  return Kokkos::polar(Kokkos::pow(radius, power), power * Kokkos::atan2(z.imag(), z.real()));
}
template <class T, class U>
KOKKOS_FUNCTION complex<detail::Promoted<T, U>> pow(const complex<T>& base,
                                                    const complex<U>& exponent) {
  if (exponent.imag() == 0) return Kokkos::pow(base, exponent.real());
  if (base == 0 && exponent.real() > 0) return {};
  return Kokkos::exp(exponent * Kokkos::log(complex<detail::Promoted<T, U>>(base)));
}
template <class U, detail::ScalarFor<U> T>
KOKKOS_FUNCTION complex<detail::Promoted<T, U>> pow(T base, const complex<U>& exponent) {
  using P = detail::Promoted<T, U>;
  return Kokkos::pow(complex<P>(static_cast<P>(base)), exponent);
}

template <class T>
KOKKOS_FUNCTION complex<T> sinh(const complex<T>& z) {
  if (z.imag() == 0) return {Kokkos::sinh(z.real()), z.imag()};
  if (detail::exp_is_huge(Kokkos::fabs(z.real()))) {
    const T sign = Kokkos::copysign(T(1), z.real());
    return detail::times_huge_exp(sign * z.real(), Kokkos::polar(sign / 2, sign * z.imag()));
  }
  return {Kokkos::sinh(z.real()) * Kokkos::cos(z.imag()),
          Kokkos::cosh(z.real()) * Kokkos::sin(z.imag())};
}
template <class T>
KOKKOS_FUNCTION complex<T> cosh(const complex<T>& z) {
  if (z.imag() == 0) return {Kokkos::cosh(z.real()), z.imag() * Kokkos::copysign(T(1), z.real())};
  if (detail::exp_is_huge(Kokkos::fabs(z.real())))
    return Kokkos::sinh(z) * Kokkos::copysign(T(1), z.real());
  return {Kokkos::cosh(z.real()) * Kokkos::cos(z.imag()),
          Kokkos::sinh(z.real()) * Kokkos::sin(z.imag())};
}
template <class T>
KOKKOS_FUNCTION complex<T> tanh(const complex<T>& z) {
  const T x = z.real();
  const T y = z.imag();
  // From here on the real part rounds to 1, and a little further sinh(x) squared would overflow.
  if (Kokkos::fabs(x) > T(digits_v<T>) / 2) {
    return {Kokkos::copysign(T(1), x),
            4 * Kokkos::sin(y) * Kokkos::cos(y) * Kokkos::exp(-2 * Kokkos::fabs(x))};
  }
  const T tan_y = Kokkos::tan(y);
  const T secant_squared = 1 + tan_y * tan_y;
  const T sinh_x = Kokkos::sinh(x);
  return complex<T>(secant_squared * Kokkos::cosh(x) * sinh_x, tan_y) /
         (1 + secant_squared * sinh_x * sinh_x);
}

template <class T>
KOKKOS_FUNCTION complex<T> sin(const complex<T>& z) {
  return detail::over_i(Kokkos::sinh(detail::times_i(z)));
}
template <class T>
KOKKOS_FUNCTION complex<T> cos(const complex<T>& z) {
  return Kokkos::cosh(detail::times_i(z));
}
template <class T>
KOKKOS_FUNCTION complex<T> tan(const complex<T>& z) {
  return detail::over_i(Kokkos::tanh(detail::times_i(z)));
}

template <class T>
KOKKOS_FUNCTION complex<T> asin(const complex<T>& z) {
  const complex<T> a = Kokkos::sqrt(T(1) - z);
  const complex<T> b = Kokkos::sqrt(T(1) + z);
  return {Kokkos::atan2(z.real(), a.real() * b.real() - a.imag() * b.imag()),
          Kokkos::asinh(a.real() * b.imag() - a.imag() * b.real())};
}
template <class T>
KOKKOS_FUNCTION complex<T> acos(const complex<T>& z) {
  const complex<T> a = Kokkos::sqrt(T(1) - z);
  const complex<T> b = Kokkos::sqrt(T(1) + z);
  return {2 * Kokkos::atan2(a.real(), b.real()),
          Kokkos::asinh(b.real() * a.imag() - b.imag() * a.real())};
}
template <class T>
KOKKOS_FUNCTION complex<T> acosh(const complex<T>& z) {
  const complex<T> a = Kokkos::sqrt(z - T(1));
  const complex<T> b = Kokkos::sqrt(z + T(1));
  return {Kokkos::asinh(a.real() * b.real() + a.imag() * b.imag()),
          2 * Kokkos::atan2(a.imag(), b.real())};
}
template <class T>
KOKKOS_FUNCTION complex<T> atanh(const complex<T>& z) {
  const T x = Kokkos::fabs(z.real());  // the real part is odd in x, and cancels for x < 0
  const T y = z.imag();
  const T from_pole = Kokkos::hypot(1 - x, y);
  const T ratio = 4 * (x / from_pole) / from_pole;
  // Very near the pole the ratio overflows, long after the 1 in log1p has ceased to matter.
  const T re = from_pole < epsilon_v<T> ? Kokkos::log(2 / from_pole) / 2 : Kokkos::log1p(ratio) / 4;
  return {Kokkos::copysign(re, z.real()), Kokkos::atan2(y, ((1 - x) * (1 + x) - y * y) / 2) / 2};
}
template <class T>
KOKKOS_FUNCTION complex<T> asinh(const complex<T>& z) {
  return detail::over_i(Kokkos::asin(detail::times_i(z)));
}
template <class T>
KOKKOS_FUNCTION complex<T> atan(const complex<T>& z) {
  return detail::over_i(Kokkos::atanh(detail::times_i(z)));
}

}  // namespace Kokkos
