// The bit patterns of the two 16-bit floating-point formats, and conversion to and from them.
#pragma once

#include <kokkos/base/macros.hpp>

#include <cstdint>
#include <limits>
#include <type_traits>

namespace Kokkos::detail {

// IEEE binary16 has 10 fraction bits. bfloat16 has 7, and is the upper half of a float.
template <int FractionBits>
struct HalfFormat {
  static constexpr bool is_binary16 = FractionBits == 10;
  static constexpr int bias = (1 << (14 - FractionBits)) - 1;

  static constexpr unsigned sign = 0x8000;
  static constexpr unsigned smallest_normal = 1U << FractionBits;
  static constexpr unsigned infinity = sign - smallest_normal;
  static constexpr unsigned quiet_nan = infinity | smallest_normal >> 1;

  KOKKOS_FUNCTION static constexpr unsigned power_of_two(int exponent) {
    return static_cast<unsigned>(bias + exponent) << FractionBits;
  }

  KOKKOS_FUNCTION static constexpr float widen(std::uint16_t bits) {
    if constexpr (is_binary16) {
#ifdef KOKKOSCTL_DEVICE_PASS
      if (!__builtin_is_constant_evaluated()) return vendor::half_to_float(bits);
#endif
      const unsigned magnitude = bits & ~sign;
      const unsigned rebias = magnitude >= infinity ? 255 - 31 : 127 - bias;
      const float value = magnitude < smallest_normal
                              ? static_cast<float>(magnitude) * 0x1p-24F
                              : __builtin_bit_cast(float, (magnitude << 13) + (rebias << 23));
      return (bits & sign) != 0 ? -value : value;
    } else {
      return __builtin_bit_cast(float, static_cast<std::uint32_t>(bits) << 16);
    }
  }

  // Rounds a float or a double once: to the nearest, and ties to even.
  template <class Wide>
  KOKKOS_FUNCTION static constexpr unsigned narrow(Wide value) {
#ifdef KOKKOSCTL_DEVICE_PASS
    if constexpr (is_binary16 && std::is_same_v<Wide, float>) {
      if (!__builtin_is_constant_evaluated()) return vendor::float_to_half(value);
    }
#endif
    using Bits = std::conditional_t<sizeof(Wide) == 4, std::uint32_t, std::uint64_t>;
    constexpr int wide_fraction_bits = std::numeric_limits<Wide>::digits - 1;
    constexpr int wide_bias = std::numeric_limits<Wide>::max_exponent - 1;
    constexpr Bits leading_one = Bits{1} << wide_fraction_bits;

    const auto bits = __builtin_bit_cast(Bits, value);
    const auto sign_bit = static_cast<unsigned>(bits >> (8 * sizeof(Bits) - 16)) & sign;
    const auto wide_exponent = static_cast<int>(bits << 1 >> (wide_fraction_bits + 1));
    const Bits fraction = bits & (leading_one - 1);
    if (wide_exponent > 2 * wide_bias && fraction != 0) return sign_bit | quiet_nan;

    const Bits significand = wide_exponent == 0 ? fraction << 1 : fraction | leading_one;
    const int exponent = wide_exponent - wide_bias + bias;
    if (exponent > 2 * bias) return sign_bit | infinity;

    const int dropped = wide_fraction_bits - FractionBits + (exponent < 1 ? 1 - exponent : 0);
    if (dropped > wide_fraction_bits + 1) return sign_bit;
    const Bits just_under_half = (Bits{1} << (dropped - 1)) - 1;
    const Bits rounded = (significand + just_under_half + (significand >> dropped & 1)) >> dropped;

    // The leading one, and any carry out of the rounding, add themselves to the exponent.
    const unsigned below = exponent < 1 ? 0 : static_cast<unsigned>(exponent - 1) << FractionBits;
    return sign_bit | (below + static_cast<unsigned>(rounded));
  }
};

}  // namespace Kokkos::detail
