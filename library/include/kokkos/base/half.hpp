// half_t and bhalf_t: 16-bit floating point, the same on every back end. Each operation is done in
// float and rounded, which for + - * / and sqrt gives the correctly rounded result.
#pragma once

#include <kokkos/base/half_format.hpp>
#include <kokkos/base/macros.hpp>
#include <kokkos/base/numeric_traits.hpp>
#include <kokkos/base/reduction_identity.hpp>

#include <cstdint>
#include <iosfwd>
#include <limits>
#include <type_traits>

#define KOKKOS_HALF_T_IS_FLOAT false
#define KOKKOS_BHALF_T_IS_FLOAT false

namespace Kokkos {

// The type behind half_t and bhalf_t. It is not in `detail`, so that an unqualified sqrt(x) finds
// Kokkos::sqrt.
template <int FractionBits>
class basic_half {
 public:
  using format = detail::HalfFormat<FractionBits>;

  KOKKOS_DEFAULTED_FUNCTION basic_half() = default;

  template <class T>
    requires std::is_arithmetic_v<T>
  KOKKOS_FUNCTION constexpr basic_half(T value)
      : bits_(static_cast<std::uint16_t>(format::narrow(static_cast<Exact<T>>(value)))) {}

  template <int OtherBits>
  KOKKOS_FUNCTION constexpr explicit basic_half(basic_half<OtherBits> other)
      : basic_half(static_cast<float>(other)) {}

  // Explicit, or `condition ? x : 1.0f` could convert either way.
  template <class T>
    requires std::is_arithmetic_v<T>
  KOKKOS_FUNCTION constexpr explicit operator T() const {
    return static_cast<T>(format::widen(bits_));
  }

  KOKKOS_FUNCTION static constexpr basic_half from_bits(unsigned bits) {
    basic_half result{};
    result.bits_ = static_cast<std::uint16_t>(bits);
    return result;
  }
  KOKKOS_FUNCTION constexpr unsigned bits() const { return bits_; }

  KOKKOS_FUNCTION friend constexpr basic_half operator+(basic_half x) { return x; }
  KOKKOS_FUNCTION friend constexpr basic_half operator-(basic_half x) {
    return from_bits(x.bits_ ^ format::sign);
  }

  KOKKOS_FUNCTION constexpr basic_half& operator++() { return *this += 1; }
  KOKKOS_FUNCTION constexpr basic_half& operator--() { return *this -= 1; }
  KOKKOS_FUNCTION constexpr basic_half operator++(int) {
    const basic_half old = *this;
    ++*this;
    return old;
  }
  KOKKOS_FUNCTION constexpr basic_half operator--(int) {
    const basic_half old = *this;
    --*this;
    return old;
  }

 private:
  template <class T>
  using Exact = std::conditional_t<std::is_same_v<T, float> || sizeof(T) <= 2, float, double>;

  std::uint16_t bits_;
};

namespace detail {

template <int FractionBits>
inline constexpr bool is_half<basic_half<FractionBits>> = true;

template <class T>
concept Half = is_half<T>;

// Two operands of which at least one is a half.
template <class A, class B>
concept WithHalf = (Half<A> || Half<B>) && Number<A> && Number<B>;

template <class T>
using Widened = std::conditional_t<Half<T>, float, T>;

template <class A, class B>
using ComputedIn = std::common_type_t<Widened<A>, Widened<B>>;

// A half ranks above the integers and below float. The two formats meet in float.
template <class A, class B>
using HalfResult =
    std::conditional_t<std::is_same_v<A, B> || std::is_integral_v<B>, A,
                       std::conditional_t<std::is_integral_v<A>, B, ComputedIn<A, B>>>;

std::ostream& write_half(std::ostream& stream, float value);
bool read_half(std::istream& stream, double& value);

}  // namespace detail

#define KOKKOSCTL_HALF_OPERATOR(OP, RESULT)                                                    \
  template <class A, class B>                                                                  \
    requires detail::WithHalf<A, B>                                                            \
  KOKKOS_FUNCTION constexpr auto operator OP(A a, B b) {                                       \
    using Wide = detail::ComputedIn<A, B>;                                                     \
    return static_cast<KOKKOSCTL_UNWRAP RESULT>(static_cast<Wide>(a) OP static_cast<Wide>(b)); \
  }
#define KOKKOSCTL_HALF_ARITHMETIC(OP, COMPOUND)                \
  KOKKOSCTL_HALF_OPERATOR(OP, (detail::HalfResult<A, B>))      \
  template <class A, class B>                                  \
    requires detail::WithHalf<A, B>                            \
  KOKKOS_FUNCTION constexpr A& operator COMPOUND(A & a, B b) { \
    return a = static_cast<A>(a OP b);                         \
  }
KOKKOSCTL_HALF_ARITHMETIC(+, +=)
KOKKOSCTL_HALF_ARITHMETIC(-, -=)
KOKKOSCTL_HALF_ARITHMETIC(*, *=)
KOKKOSCTL_HALF_ARITHMETIC(/, /=)
KOKKOSCTL_HALF_OPERATOR(==, (bool))
KOKKOSCTL_HALF_OPERATOR(!=, (bool))
KOKKOSCTL_HALF_OPERATOR(<, (bool))
KOKKOSCTL_HALF_OPERATOR(>, (bool))
KOKKOSCTL_HALF_OPERATOR(<=, (bool))
KOKKOSCTL_HALF_OPERATOR(>=, (bool))
#undef KOKKOSCTL_HALF_OPERATOR
#undef KOKKOSCTL_HALF_ARITHMETIC

template <detail::Half H>
std::ostream& operator<<(std::ostream& stream, H x) {
  return detail::write_half(stream, static_cast<float>(x));
}
template <detail::Half H>
std::istream& operator>>(std::istream& stream, H& x) {
  if (double read = 0; detail::read_half(stream, read)) x = H(read);
  return stream;
}

template <int FractionBits>
struct reduction_identity<basic_half<FractionBits>> {
  using Half = basic_half<FractionBits>;

  KOKKOS_FUNCTION static constexpr Half sum() noexcept { return Half::from_bits(0); }
  KOKKOS_FUNCTION static constexpr Half prod() noexcept {
    return Half::from_bits(Half::format::power_of_two(0));
  }
  KOKKOS_FORCEINLINE_FUNCTION static constexpr Half min() noexcept {
    return Half::from_bits(Half::format::infinity - (detail::infinity_is_usable ? 0 : 1));
  }
  KOKKOS_FORCEINLINE_FUNCTION static constexpr Half max() noexcept { return -min(); }
};

namespace Experimental {

// IEEE binary16, and bfloat16, which has float's range.
using half_t = basic_half<10>;
using bhalf_t = basic_half<7>;

// These convert as a static_cast does.
template <::Kokkos::detail::Number T>
KOKKOS_FUNCTION constexpr half_t cast_to_half(T value) {
  return half_t(value);
}
template <::Kokkos::detail::Number T>
KOKKOS_FUNCTION constexpr bhalf_t cast_to_bhalf(T value) {
  return bhalf_t(value);
}
template <class T>
KOKKOS_FUNCTION constexpr T cast_from_half(half_t value) {
  return static_cast<T>(value);
}
template <class T>
KOKKOS_FUNCTION constexpr T cast_from_bhalf(bhalf_t value) {
  return static_cast<T>(value);
}

}  // namespace Experimental
}  // namespace Kokkos

// The members that are not given here are the same as for float.
template <int FractionBits>
class std::numeric_limits<Kokkos::basic_half<FractionBits>> : public std::numeric_limits<float> {
  using Half = Kokkos::basic_half<FractionBits>;
  using Format = typename Half::format;

 public:
  static constexpr bool is_iec559 = Format::is_binary16;
  static constexpr int digits = FractionBits + 1;
  static constexpr int digits10 = Format::is_binary16 ? 3 : 2;
  static constexpr int max_digits10 = Format::is_binary16 ? 5 : 4;
  static constexpr int min_exponent = 2 - Format::bias;
  static constexpr int max_exponent = Format::bias + 1;
  static constexpr int min_exponent10 = Format::is_binary16 ? -4 : -37;
  static constexpr int max_exponent10 = Format::is_binary16 ? 4 : 38;

  static constexpr Half denorm_min() noexcept { return Half::from_bits(1); }
  static constexpr Half min() noexcept { return Half::from_bits(Format::smallest_normal); }
  static constexpr Half max() noexcept { return Half::from_bits(Format::infinity - 1); }
  static constexpr Half lowest() noexcept { return -max(); }
  static constexpr Half epsilon() noexcept {
    return Half::from_bits(Format::power_of_two(-FractionBits));
  }
  static constexpr Half round_error() noexcept { return Half::from_bits(Format::power_of_two(-1)); }
  static constexpr Half infinity() noexcept { return Half::from_bits(Format::infinity); }
  static constexpr Half quiet_NaN() noexcept { return Half::from_bits(Format::quiet_nan); }
  static constexpr Half signaling_NaN() noexcept { return Half::from_bits(Format::infinity | 1); }
};
