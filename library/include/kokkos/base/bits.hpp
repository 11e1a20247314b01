// The functions of <bit>, for host and device. All are constexpr, and all use the processor's own
// instructions at run time, so the Experimental::*_builtin forms are only other names for them.
#pragma once

#include <kokkos/base/macros.hpp>

#include <cstddef>
#include <type_traits>

namespace Kokkos {
namespace detail {

template <class T>
concept Bits = std::is_same_v<T, unsigned char> || std::is_same_v<T, unsigned short> ||
               std::is_same_v<T, unsigned> || std::is_same_v<T, unsigned long> ||
               std::is_same_v<T, unsigned long long>;

template <class T>
inline constexpr int bits_in = 8 * sizeof(T);

// Device intrinsics cannot appear in a constant expression, nor, for nvcc, GNU builtins in device
// code. Hence the loops, which only the GPU compiler's constant evaluation runs.

KOKKOS_FORCEINLINE_FUNCTION constexpr int count_ones(unsigned long long x) {
#ifdef KOKKOSCTL_DEVICE_PASS
  if (!__builtin_is_constant_evaluated()) return vendor::count_ones(x);
  int count = 0;
  for (; x != 0; x &= x - 1) ++count;
  return count;
#else
  return __builtin_popcountll(x);
#endif
}

KOKKOS_FORCEINLINE_FUNCTION constexpr int significant_bits(unsigned long long x) {
#ifdef KOKKOSCTL_DEVICE_PASS
  if (!__builtin_is_constant_evaluated()) return 64 - vendor::leading_zeros(x);
  int count = 0;
  for (; x != 0; x >>= 1) ++count;
  return count;
#else
  return x == 0 ? 0 : 64 - __builtin_clzll(x);
#endif
}

}  // namespace detail

template <class To, class From>
  requires(sizeof(To) == sizeof(From) && std::is_trivially_copyable_v<To> &&
           std::is_trivially_copyable_v<From>)
KOKKOS_FUNCTION constexpr To bit_cast(const From& from) noexcept {
  // nvcc crashes on the builtin if it is given an array.
  if constexpr (std::rank_v<From> == 1) {
    struct {
      std::remove_cv_t<From> elements;
    } whole{};
    for (std::size_t i = 0; i < std::extent_v<From>; ++i) whole.elements[i] = from[i];
    return __builtin_bit_cast(To, whole);
  } else {
    return __builtin_bit_cast(To, from);
  }
}

template <class T>
  requires std::is_integral_v<T>
KOKKOS_FUNCTION constexpr T byteswap(T x) noexcept {
  if constexpr (sizeof(T) == 1) {
    return x;
  } else {
    using Unsigned = std::make_unsigned_t<std::remove_cv_t<T>>;
    Unsigned swapped = 0;
    for (std::size_t i = 0; i < sizeof(T); ++i) {
      swapped = static_cast<Unsigned>(swapped << 8 | (static_cast<Unsigned>(x) >> 8 * i & 0xff));
    }
    return static_cast<T>(swapped);
  }
}

template <detail::Bits T>
KOKKOS_FUNCTION constexpr int popcount(T x) noexcept {
  return detail::count_ones(x);
}
template <detail::Bits T>
KOKKOS_FUNCTION constexpr int bit_width(T x) noexcept {
  return detail::significant_bits(x);
}
template <detail::Bits T>
KOKKOS_FUNCTION constexpr int countl_zero(T x) noexcept {
  return detail::bits_in<T> - Kokkos::bit_width(x);
}
template <detail::Bits T>
KOKKOS_FUNCTION constexpr int countl_one(T x) noexcept {
  return Kokkos::countl_zero(static_cast<T>(~x));
}
template <detail::Bits T>
KOKKOS_FUNCTION constexpr int countr_zero(T x) noexcept {
  return Kokkos::bit_width(static_cast<T>(~x & (x - 1)));
}
template <detail::Bits T>
KOKKOS_FUNCTION constexpr int countr_one(T x) noexcept {
  return Kokkos::countr_zero(static_cast<T>(~x));
}

template <detail::Bits T>
KOKKOS_FUNCTION constexpr bool has_single_bit(T x) noexcept {
  return x != 0 && (x & (x - 1)) == 0;
}
template <detail::Bits T>
KOKKOS_FUNCTION constexpr T bit_floor(T x) noexcept {
  return static_cast<T>(x == 0 ? 0 : T{1} << (Kokkos::bit_width(x) - 1));
}
template <detail::Bits T>
KOKKOS_FUNCTION constexpr T bit_ceil(T x) noexcept {
  return static_cast<T>(x <= 1 ? 1 : T{1} << Kokkos::bit_width(static_cast<T>(x - 1)));
}

template <detail::Bits T>
[[nodiscard]] KOKKOS_FUNCTION constexpr T rotl(T x, int count) noexcept {
  constexpr unsigned width = detail::bits_in<T>;
  const auto left = static_cast<unsigned>(count);
  return static_cast<T>(x << left % width | x >> (0U - left) % width);
}
template <detail::Bits T>
[[nodiscard]] KOKKOS_FUNCTION constexpr T rotr(T x, int count) noexcept {
  return Kokkos::rotl(x, -(count % detail::bits_in<T>));
}

namespace Experimental {

template <class To, class From>
KOKKOS_FUNCTION auto bit_cast_builtin(const From& from) noexcept
    -> decltype(Kokkos::bit_cast<To>(from)) {
  return Kokkos::bit_cast<To>(from);
}

#define KOKKOSCTL_BUILTIN(NAME)                                                          \
  template <class... T>                                                                  \
  KOKKOS_FUNCTION auto NAME##_builtin(T... x) noexcept -> decltype(Kokkos::NAME(x...)) { \
    return Kokkos::NAME(x...);                                                           \
  }
KOKKOSCTL_BUILTIN(byteswap)
KOKKOSCTL_BUILTIN(popcount)
KOKKOSCTL_BUILTIN(bit_width)
KOKKOSCTL_BUILTIN(countl_zero)
KOKKOSCTL_BUILTIN(countl_one)
KOKKOSCTL_BUILTIN(countr_zero)
KOKKOSCTL_BUILTIN(countr_one)
KOKKOSCTL_BUILTIN(has_single_bit)
KOKKOSCTL_BUILTIN(bit_floor)
KOKKOSCTL_BUILTIN(bit_ceil)
KOKKOSCTL_BUILTIN(rotl)
KOKKOSCTL_BUILTIN(rotr)
#undef KOKKOSCTL_BUILTIN

}  // namespace Experimental
}  // namespace Kokkos
