// What every generator draws from its engine's bits: integers, reals and normal deviates.
// Each interval includes its start and not its end. An empty one gives its start.
#pragma once

#include <kokkos/algorithms/random/engines.hpp>
#include <kokkos/base/math.hpp>

#include <cstdint>
#include <type_traits>

namespace Kokkos::detail {

// The upper half of a product.
template <class Unsigned>
KOKKOS_FUNCTION Unsigned high_product(Unsigned a, Unsigned b) {
#if defined(KOKKOSCTL_SYCL) && defined(KOKKOSCTL_DEVICE_PASS)
  return sycl::mul_hi(a, b);  // it has no integers of 128 bits
#else
  __extension__ using Unsigned128 = unsigned __int128;
  using Wide = std::conditional_t<sizeof(Unsigned) == 4, std::uint64_t, Unsigned128>;
  return static_cast<Unsigned>(static_cast<Wide>(a) * b >> 8 * sizeof(Unsigned));
#endif
}

// The width of [start, end), which the signed type itself may not hold.
template <class Unsigned, class Integer>
KOKKOS_FORCEINLINE_FUNCTION Unsigned width_between(Integer start, Integer end) {
  return start < end ? static_cast<Unsigned>(end) - static_cast<Unsigned>(start) : 0;
}

// The point at `unit`, which is below 1, between start and end. Halving keeps the widest interval
// finite. The fma is spelled out because compilers differ in whether they would use one.
template <class Real>
KOKKOS_FUNCTION Real point_between(Real start, Real end, Real unit) {
  const Real point = 2 * Kokkos::fma(unit, end / 2 - start / 2, start / 2);
  return point == end ? Kokkos::nextafter(end, start) : point;
}

template <class Engine, class DeviceType>
class RandomGenerator {
 public:
  using device_type = DeviceType;
  using engine_type = Engine;

  static constexpr std::uint32_t MAX_URAND = UINT32_MAX;
  static constexpr std::uint64_t MAX_URAND64 = UINT64_MAX - 1;
  static constexpr std::int32_t MAX_RAND = INT32_MAX;
  static constexpr std::int64_t MAX_RAND64 = INT64_MAX - 1;

  KOKKOS_FUNCTION RandomGenerator(std::uint64_t seed, std::uint64_t stream = 0)
      : engine_(Seed(seed), stream) {}
  KOKKOS_FUNCTION RandomGenerator(Seed seed, std::uint64_t stream) : engine_(seed, stream) {}

  // Integers: below the MAX_ constant, below `range`, or from `start` up to `end`.
  KOKKOS_FUNCTION std::uint32_t urand() { return first_below(MAX_URAND, 0); }
  KOKKOS_FUNCTION std::uint32_t urand(std::uint32_t range) { return scaled_below(range); }
  KOKKOS_FUNCTION std::uint32_t urand(std::uint32_t start, std::uint32_t end) {
    return between(start, end);
  }

  KOKKOS_FUNCTION std::uint64_t urand64() { return first_below(MAX_URAND64, 0); }
  KOKKOS_FUNCTION std::uint64_t urand64(std::uint64_t range) { return scaled_below(range); }
  KOKKOS_FUNCTION std::uint64_t urand64(std::uint64_t start, std::uint64_t end) {
    return between(start, end);
  }

  KOKKOS_FUNCTION int rand() { return first_below(MAX_RAND, 1); }
  KOKKOS_FUNCTION int rand(int range) { return between(0, range); }
  KOKKOS_FUNCTION int rand(int start, int end) { return between(start, end); }

  KOKKOS_FUNCTION std::int64_t rand64() { return first_below(MAX_RAND64, 1); }
  KOKKOS_FUNCTION std::int64_t rand64(std::int64_t range) { return rand64(0, range); }
  KOKKOS_FUNCTION std::int64_t rand64(std::int64_t start, std::int64_t end) {
    return between(start, end);
  }

  // Reals: below 1, below `range`, or from `start` up to `end`.
  KOKKOS_FUNCTION float frand() { return static_cast<float>(engine_.next32() >> 8) * 0x1p-24F; }
  KOKKOS_FUNCTION float frand(float range) { return range * frand(); }
  KOKKOS_FUNCTION float frand(float start, float end) { return point_between(start, end, frand()); }

  KOKKOS_FUNCTION double drand() { return static_cast<double>(engine_.next64() >> 11) * 0x1p-53; }
  KOKKOS_FUNCTION double drand(double range) { return range * drand(); }
  KOKKOS_FUNCTION double drand(double start, double end) {
    return point_between(start, end, drand());
  }

  // A standard normal deviate, by Marsaglia's polar method.
  KOKKOS_FUNCTION double normal() {
    for (;;) {
      const double x = 2 * drand() - 1;
      const double y = 2 * drand() - 1;
      const double square = x * x + y * y;
      if (square > 0 && square < 1) return x * Kokkos::sqrt(-2 * Kokkos::log(square) / square);
    }
  }
  KOKKOS_FUNCTION double normal(double mean, double std_dev = 1.0) {
    return mean + std_dev * normal();
  }

 private:
  template <class>
  friend class RandomPool;

  static constexpr std::uint64_t no_home = UINT64_MAX;

  template <class Unsigned>
  KOKKOS_FUNCTION Unsigned next() {
    if constexpr (sizeof(Unsigned) == 4)
      return engine_.next32();
    else
      return engine_.next64();
  }

  // For a limit that nearly every word is below.
  template <class Integer>
  KOKKOS_FUNCTION Integer first_below(Integer limit, int dropped_bits) {
    for (;;) {
      const auto value =
          static_cast<Integer>(next<std::make_unsigned_t<Integer>>() >> dropped_bits);
      if (value < limit) return value;
    }
  }

  // Lemire's method (2019): exactly uniform, and seldom with a division.
  template <class Unsigned>
  KOKKOS_FUNCTION Unsigned scaled_below(Unsigned range) {
    for (;;) {
      const auto drawn = next<Unsigned>();
      const Unsigned low = drawn * range;
      if (low >= range || low >= (0 - range) % range) return detail::high_product(drawn, range);
    }
  }

  template <class Integer>
  KOKKOS_FUNCTION Integer between(Integer start, Integer end) {
    using Unsigned = std::make_unsigned_t<Integer>;
    return static_cast<Integer>(static_cast<Unsigned>(start) +
                                scaled_below(width_between<Unsigned>(start, end)));
  }

  Engine engine_;
  std::uint64_t home_ = no_home;  // the pool's state that this was taken from
};

}  // namespace Kokkos::detail
