// Kokkos::complex and its arithmetic, for host and device.
#pragma once

#include <kokkos/base/macros.hpp>
#include <kokkos/base/numeric_traits.hpp>
#include <kokkos/base/reduction_identity.hpp>

#include <cstddef>
#include <iosfwd>
#include <type_traits>
#include <utility>

namespace Kokkos {

template <class T>
class complex;

namespace detail {

template <class T>
inline constexpr bool is_complex = false;
template <class T>
inline constexpr bool is_complex<complex<T>> = true;

// std::complex, known by its shape because <complex> is slow to parse. The standard fixes its
// layout, so it is read as two values, which also works in device code.
template <class Z>
concept StdComplex = !is_complex<Z> && requires(Z& z, typename Z::value_type part) {
  z.real(part);
  z.imag(part);
  requires std::is_trivially_copyable_v<Z> && sizeof(Z) == 2 * sizeof(part);
};

template <class Z, class T>
concept StdComplexOf = StdComplex<Z> && std::is_same_v<typename Z::value_type, T>;

#ifdef KOKKOS_ENABLE_COMPLEX_ALIGN
// Two values of T in one aligned load, where the hardware has one that wide.
template <class T>
inline constexpr std::size_t complex_alignment = sizeof(T) <= 8 ? 2 * sizeof(T) : alignof(T);
#else
// That of std::complex, so that a program may cast pointers between the two.
template <class T>
inline constexpr std::size_t complex_alignment = alignof(T);
#endif

}  // namespace detail

// A complex number with the layout and the arithmetic of std::complex, to and from which it
// converts.
template <class T>
class alignas(detail::complex_alignment<T>) complex {
  static_assert(std::is_same_v<T, std::remove_cv_t<T>>,
                "Kokkos::complex<T> takes a T without const or volatile.");

 public:
  using value_type = T;

  KOKKOS_DEFAULTED_FUNCTION complex() = default;
  KOKKOS_FUNCTION constexpr complex(T re) noexcept : re_(re) {}
  KOKKOS_FUNCTION constexpr complex(T re, T im) noexcept : re_(re), im_(im) {}

  template <class U>
    requires std::is_convertible_v<U, T>
  KOKKOS_FUNCTION constexpr complex(const complex<U>& z) noexcept
      : re_(static_cast<T>(z.real())), im_(static_cast<T>(z.imag())) {}

  template <detail::StdComplexOf<T> Z>
  KOKKOS_FUNCTION constexpr complex(const Z& z) noexcept
      : complex(__builtin_bit_cast(complex, z)) {}

  template <detail::StdComplexOf<T> Z>
  constexpr operator Z() const noexcept {
    return Z(re_, im_);
  }

  KOKKOS_FUNCTION constexpr complex& operator=(T re) noexcept { return *this = complex(re); }

  KOKKOS_FUNCTION constexpr T& real() noexcept { return re_; }
  KOKKOS_FUNCTION constexpr T& imag() noexcept { return im_; }
  KOKKOS_FUNCTION constexpr T real() const noexcept { return re_; }
  KOKKOS_FUNCTION constexpr T imag() const noexcept { return im_; }
  KOKKOS_FUNCTION constexpr void real(T re) noexcept { re_ = re; }
  KOKKOS_FUNCTION constexpr void imag(T im) noexcept { im_ = im; }

  KOKKOS_FUNCTION constexpr complex& operator+=(T x) noexcept { return *this = {re_ + x, im_}; }
  KOKKOS_FUNCTION constexpr complex& operator-=(T x) noexcept { return *this = {re_ - x, im_}; }
  KOKKOS_FUNCTION constexpr complex& operator*=(T x) noexcept { return *this = {re_ * x, im_ * x}; }
  KOKKOS_FUNCTION constexpr complex& operator/=(T x) noexcept { return *this = {re_ / x, im_ / x}; }

  KOKKOS_FUNCTION constexpr complex& operator+=(const complex& z) noexcept {
    return *this = {re_ + z.re_, im_ + z.im_};
  }
  KOKKOS_FUNCTION constexpr complex& operator-=(const complex& z) noexcept {
    return *this = {re_ - z.re_, im_ - z.im_};
  }
  KOKKOS_FUNCTION constexpr complex& operator*=(const complex& z) noexcept {
    return *this = {re_ * z.re_ - im_ * z.im_, re_ * z.im_ + im_ * z.re_};
  }

  // Right wherever the quotient can be represented, however large or small the operands.
  KOKKOS_FUNCTION constexpr complex& operator/=(const complex& z) noexcept {
    if (z.im_ == T(0)) return *this /= z.re_;
    if constexpr (std::is_integral_v<T>) {
      const T norm = z.re_ * z.re_ + z.im_ * z.im_;
      *this *= complex(z.re_, -z.im_);
      return *this /= norm;
    } else if constexpr (detail::is_half<T>) {
      complex<float> wide(static_cast<float>(re_), static_cast<float>(im_));
      wide /= complex<float>(static_cast<float>(z.re_), static_cast<float>(z.im_));
      return *this = {T(wide.real()), T(wide.imag())};
    } else if constexpr (std::is_floating_point_v<T>) {
      const T size = one_norm();
      const T other = z.one_norm();
      if (size <= largest_safe() && other <= largest_safe() &&
          (size >= smallest_safe() || size == 0) && other >= smallest_safe())
        return *this = smith_quotient(*this, z);
      return *this = scaled_quotient(*this, z);
    } else {
      return *this = smith_quotient(*this, z);
    }
  }

 private:
  // pykokkos-base specialises this function to learn where re_ and im_ lie.
  template <std::size_t I, class U>
  friend KOKKOS_FUNCTION constexpr const U&& get(const complex<U>&& z) noexcept;

  KOKKOS_FUNCTION static constexpr T magnitude(T x) { return x < T(0) ? -x : x; }

  KOKKOS_FUNCTION constexpr T one_norm() const { return magnitude(re_) + magnitude(im_); }

  // Outside these bounds on one_norm(), a sum within the division would overflow or lose digits.
  KOKKOS_FUNCTION static constexpr T largest_safe() { return finite_max_v<T> / 2; }
  KOKKOS_FUNCTION static constexpr T smallest_safe() { return norm_min_v<T> / epsilon_v<T>; }

  // Brings each operand within those bounds by a power of two, which rounds nothing that matters.
  [[gnu::cold]] KOKKOS_FUNCTION static constexpr complex scaled_quotient(complex x, complex y) {
    const T x_scale = x.safe_scale();
    const T y_scale = y.safe_scale();
    return smith_quotient(x *= x_scale, y *= y_scale) *= y_scale / x_scale;
  }
  KOKKOS_FUNCTION constexpr T safe_scale() const {
    if (one_norm() > largest_safe()) return T(0.25);
    return one_norm() < smallest_safe() ? 1 / (epsilon_v<T> * epsilon_v<T>) : T(1);
  }

  // Smith's method divides through by the divisor's larger part, and so never squares the divisor.
  KOKKOS_FUNCTION static constexpr complex smith_quotient(complex x, complex y) {
    if (magnitude(y.re_) < magnitude(y.im_)) {  // multiply both by -i
      x = {x.im_, -x.re_};
      y = {y.im_, -y.re_};
    }
    const T ratio = y.im_ / y.re_;
    // The ratio may underflow where its product with a part of x would not.
    if (ratio == T(0) && magnitude(y.re_) >= T(1))
      return {(x.re_ + y.im_ * (x.im_ / y.re_)) / y.re_, (x.im_ - y.im_ * (x.re_ / y.re_)) / y.re_};
    const T divisor = y.re_ + y.im_ * ratio;
    return {(x.re_ + x.im_ * ratio) / divisor, (x.im_ - x.re_ * ratio) / divisor};
  }

  T re_{};
  T im_{};
};

template <detail::StdComplex Z>
KOKKOS_DEDUCTION_GUIDE complex(Z) -> complex<typename Z::value_type>;

namespace detail {

// A real operand beside a complex<T>. It is passed by value: nvcc cannot bind a reference to a
// constant such as numbers::pi in device code.
template <class S, class T>
concept ScalarFor = std::is_convertible_v<S, T> && requires { typename std::common_type_t<S, T>; };

template <class T, class U>
using CommonComplex = complex<std::common_type_t<T, U>>;

}  // namespace detail

template <class T>
KOKKOS_FUNCTION constexpr complex<T> operator+(const complex<T>& z) noexcept {
  return z;
}
template <class T>
KOKKOS_FUNCTION constexpr complex<T> operator-(const complex<T>& z) noexcept {
  return {-z.real(), -z.imag()};
}

// A real operand is not first made complex: that would cost work, and turn 2 * (inf, 1) into NaN.
#define KOKKOSCTL_COMPLEX_OPERATOR(OP, COMPOUND, REAL_FIRST)                                 \
  template <class T, class U>                                                                \
  KOKKOS_FUNCTION constexpr detail::CommonComplex<T, U> operator OP(                         \
      const complex<T>& z, const complex<U>& w) noexcept {                                   \
    using Result = detail::CommonComplex<T, U>;                                              \
    return Result(z) COMPOUND Result(w);                                                     \
  }                                                                                          \
  template <class T, detail::ScalarFor<T> S>                                                 \
  KOKKOS_FUNCTION constexpr detail::CommonComplex<T, S> operator OP(const complex<T>& z,     \
                                                                    S x) noexcept {          \
    return detail::CommonComplex<T, S>(z) COMPOUND static_cast<std::common_type_t<T, S>>(x); \
  }                                                                                          \
  template <class T, detail::ScalarFor<T> S>                                                 \
  KOKKOS_FUNCTION constexpr detail::CommonComplex<T, S> operator OP(                         \
      S x, const complex<T>& z) noexcept {                                                   \
    return REAL_FIRST;                                                                       \
  }
KOKKOSCTL_COMPLEX_OPERATOR(+, +=, z + x)
KOKKOSCTL_COMPLEX_OPERATOR(-, -=, -z + x)
KOKKOSCTL_COMPLEX_OPERATOR(*, *=, (z * x))
KOKKOSCTL_COMPLEX_OPERATOR(/, /=, (detail::CommonComplex<T, S>(x) / z))
#undef KOKKOSCTL_COMPLEX_OPERATOR

template <detail::StdComplex Z, class T>
KOKKOS_FUNCTION constexpr auto operator*(const Z& z, const complex<T>& w) noexcept {
  return complex<typename Z::value_type>(z) * w;
}

// C++20 derives != and the reversed forms from these.
template <class T, class U>
KOKKOS_FUNCTION constexpr bool operator==(const complex<T>& z, const complex<U>& w) noexcept {
  return z.real() == w.real() && z.imag() == w.imag();
}
template <class T, detail::ScalarFor<T> S>
KOKKOS_FUNCTION constexpr bool operator==(const complex<T>& z, S x) noexcept {
  return z.real() == static_cast<std::common_type_t<T, S>>(x) && z.imag() == T(0);
}
template <class T, detail::StdComplex Z>
KOKKOS_FUNCTION constexpr bool operator==(const complex<T>& z, const Z& w) noexcept {
  return z == complex<typename Z::value_type>(w);
}

template <std::size_t I, class T>
  requires(I < 2)
KOKKOS_FUNCTION constexpr T& get(complex<T>& z) noexcept {
  return I == 0 ? z.real() : z.imag();
}
template <std::size_t I, class T>
KOKKOS_FUNCTION constexpr const T& get(const complex<T>& z) noexcept {
  return Kokkos::get<I>(const_cast<complex<T>&>(z));
}
template <std::size_t I, class T>
KOKKOS_FUNCTION constexpr T&& get(complex<T>&& z) noexcept {
  return static_cast<T&&>(Kokkos::get<I>(z));
}
template <std::size_t I, class T>
KOKKOS_FUNCTION constexpr const T&& get(const complex<T>&& z) noexcept {
  return static_cast<const T&&>(Kokkos::get<I>(z));
}

namespace detail {

// Compiled for float, double and long double.
template <class T>
std::ostream& write_complex(std::ostream& stream, const complex<T>& z);
template <class T>
std::istream& read_complex(std::istream& stream, complex<T>& z);

}  // namespace detail

template <class T>
std::ostream& operator<<(std::ostream& stream, const complex<T>& z) {
  using Part = std::conditional_t<std::is_floating_point_v<T>, T, double>;
  return detail::write_complex<Part>(stream,
                                     {static_cast<Part>(z.real()), static_cast<Part>(z.imag())});
}
template <class T>
  requires std::is_floating_point_v<T>
std::istream& operator>>(std::istream& stream, complex<T>& z) {
  return detail::read_complex(stream, z);
}

template <class T>
struct reduction_identity<complex<T>> {
  KOKKOS_FUNCTION static constexpr complex<T> sum() noexcept { return T(0); }
  KOKKOS_FUNCTION static constexpr complex<T> prod() noexcept { return T(1); }
};

}  // namespace Kokkos

template <class T>
struct std::tuple_size<Kokkos::complex<T>> : std::integral_constant<std::size_t, 2> {};

template <std::size_t I, class T>
struct std::tuple_element<I, Kokkos::complex<T>> : std::enable_if<(I < 2), T> {};
