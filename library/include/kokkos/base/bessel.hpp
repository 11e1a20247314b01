// The Bessel and Hankel functions of orders 0 and 1, for a complex argument. All follow from the
// modified functions I and K in the right half-plane. The cut is the negative real axis, which
// belongs to the upper side. The formulas are those of chapter 10 of NIST's DLMF.
#pragma once

#include <kokkos/base/special_functions.hpp>

namespace Kokkos {
namespace detail {

template <class R>
struct Bessel {
  using Z = complex<R>;

  // Up to here the power series lose less than a digit.
  static constexpr R series_limit = 2;
  // From here `expansion` holds in the whole plane.
  static constexpr R asymptotic_limit = 22;

  KOKKOS_FUNCTION static Z times_i(const Z& z) { return {-z.imag(), z.real()}; }

  // The power series of I, or that of K.
  KOKKOS_FUNCTION static Z series(int order, const Z& z, bool of_k) {
    const Z half = R(0.5) * z;
    const Z logarithm = of_k ? Kokkos::log(half) + euler_gamma : Z(0);
    Z term = order == 0 ? Z(1) : half, sum = 0;
    R harmonic = 0;
    for (int k = 0; k < 14; ++k) {
      const R next = harmonic + R(1) / (k + 1);
      sum += of_k ? term * (logarithm - (order == 0 ? harmonic : (harmonic + next) / 2)) : term;
      term *= half * half / R((k + 1) * (k + 1 + order));
      harmonic = next;
    }
    return !of_k ? sum : order == 0 ? -sum : sum + R(1) / z;
  }

  // K(z) exp(z) sqrt(2z / pi), which tends to 1. It is an integral against exp(-s^2), on which the
  // trapezium rule converges faster than any power.
  KOKKOS_FUNCTION static Z expansion(int order, const Z& z) {
    constexpr R step = 0.2;
    const Z scale = R(0.5) / z;
    Z sum = 0;
    for (int k = 32; k >= 0; --k) {
      const R square = (k * step) * (k * step);
      const Z root = Kokkos::sqrt(R(1) + square * scale);
      sum +=
          (k == 0 ? 1 : 2) * Kokkos::exp(-square) * (order == 0 ? R(1) / root : 2 * square * root);
    }
    return step / root_pi * sum;
  }

  KOKKOS_FUNCTION static Z i(int order, const Z& given) {
    const R sign = given.real() < 0 && order == 1 ? -1 : 1;
    const Z z = given.real() < 0 ? -given : given;
    const R size = Kokkos::abs(z);
    Z value = 0;
    if (size <= series_limit) {
      value = series(order, z, false);
    } else if (size < asymptotic_limit) {  // the mean of a periodic function
      constexpr int points = 36;
      for (int k = 0; k < points; ++k) {
        const R cosine = Kokkos::cos(pi * (k + R(0.5)) / points);
        value += (order == 0 ? 1 : cosine) / points * Kokkos::exp(z * cosine);
      }
    } else {
      const R side = z.imag() == 0 ? 0 : (z.imag() > 0) == (order == 0) ? 1 : -1;
      const Z half_growth = Kokkos::exp(R(0.5) * z), root = Kokkos::sqrt(2 * pi * z);
      value = half_growth * expansion(order, -z) / root * half_growth +
              side * times_i(Kokkos::exp(-z)) * expansion(order, z) / root;
    }
    // On the axes one part is exactly 0.
    if (z.imag() == 0 || (z.real() == 0 && order == 0)) return sign * value.real();
    return z.real() == 0 ? Z(0, value.imag()) : sign * value;
  }

  KOKKOS_FUNCTION static Z k(int order, const Z& given) {
    if (given == Z(0)) return infinity_v<R>;
    const Z z = given.real() < 0 ? -given : given;
    const Z value = Kokkos::abs(z) <= series_limit
                        ? series(order, z, true)
                        : Kokkos::sqrt(pi / 2 / z) * Kokkos::exp(-z) * expansion(order, z);
    if (!(given.real() < 0)) return value;
    return (order == 0 ? value : -value) + (given.imag() < 0 ? pi : -pi) * times_i(i(order, z));
  }

  KOKKOS_FUNCTION static Z j(int order, const Z& z) {
    const Z value = i(order, times_i(z));
    return order == 0 ? value : -times_i(value);
  }

  // The Hankel function that decays on the side of z: the first above the real axis, and the second
  // below. The other one, and Y, follow from it and J without cancellation.
  KOKKOS_FUNCTION static Z decaying(int order, const Z& z) {
    const Z value = -2 / pi * k(order, Z(Kokkos::abs(z.imag()), -z.real()));
    const Z above = order == 0 ? times_i(value) : value;
    return z.imag() < 0 ? conj(above) : above;
  }

  KOKKOS_FUNCTION static Z y(int order, const Z& z) {
    if (z == Z(0)) return -infinity_v<R>;
    if (z.imag() == 0 && z.real() > 0) return decaying(order, z).imag();
    return (z.imag() < 0 ? R(1) : R(-1)) * times_i(decaying(order, z) - j(order, z));
  }

  KOKKOS_FUNCTION static Z hankel(bool first, int order, const Z& z) {
    if (z == Z(0)) return {order == 0 ? R(1) : R(0), first ? -infinity_v<R> : infinity_v<R>};
    if (z.imag() == 0 && z.real() > 0)
      return {j(order, z).real(), (first ? 1 : -1) * y(order, z).real()};
    return first != (z.imag() < 0) ? decaying(order, z) : R(2) * j(order, z) - decaying(order, z);
  }
  KOKKOS_FUNCTION static Z h1(int order, const Z& z) { return hankel(true, order, z); }
  KOKKOS_FUNCTION static Z h2(int order, const Z& z) { return hankel(false, order, z); }
};

}  // namespace detail

namespace Experimental {

// cyl_bessel_j0(z) and its kin, where h10 is the first Hankel function of order 0. The two further
// arguments tune another implementation's recurrence, and change nothing here.
#define KOKKOSCTL_BESSEL(KIND, ORDER)                                                           \
  template <class Z, class Real = double, class Integer = int>                                  \
  KOKKOS_FUNCTION Z cyl_bessel_##KIND##ORDER(const Z& z, const Real& = 0, const Integer& = 0) { \
    return Z(detail::Bessel<detail::WorkingReal<Z>>::KIND(ORDER, z));                           \
  }
KOKKOSCTL_BESSEL(j, 0)
KOKKOSCTL_BESSEL(j, 1)
KOKKOSCTL_BESSEL(y, 0)
KOKKOSCTL_BESSEL(y, 1)
KOKKOSCTL_BESSEL(i, 0)
KOKKOSCTL_BESSEL(i, 1)
KOKKOSCTL_BESSEL(k, 0)
KOKKOSCTL_BESSEL(k, 1)
KOKKOSCTL_BESSEL(h1, 0)
KOKKOSCTL_BESSEL(h1, 1)
KOKKOSCTL_BESSEL(h2, 0)
KOKKOSCTL_BESSEL(h2, 1)
#undef KOKKOSCTL_BESSEL

}  // namespace Experimental
}  // namespace Kokkos
