// The functions of <cmath>, min and max on simds. Each lane gets the bits that the function gives
// for one number, except that `round` takes ties to even, as it does in Kokkos.
#pragma once

#include <kokkos/base/math.hpp>
#include <kokkos/base/min_max.hpp>
#include <kokkos/simd/instructions.hpp>
#include <kokkos/simd/value.hpp>

#include <limits>
#include <type_traits>

namespace Kokkos {
namespace detail::simd {

// As in <cmath>, integers count as double.
template <class T, class Abi>
using Real = Experimental::basic_simd<Promoted<T>, Abi>;
template <class T, class Abi>
using RealLanes = Lanes<Promoted<T>, Abi::size>;

// An argument after the first, which may be a number.
template <class T, class Abi>
using RealOperand = std::type_identity_t<Real<T, Abi>>;

template <class T, class Abi>
KOKKOS_FORCEINLINE_FUNCTION RealLanes<T, Abi> reals(const Experimental::basic_simd<T, Abi>& x) {
  return simd::convert<Promoted<T>>(x.impl_lanes());
}

// Signs are handled as bits, which is exact for zeros and NaNs under any compiler flags.
template <class T, class Abi>
using Bits = Experimental::basic_simd<SignedLike<Promoted<T>>, Abi>;
template <class T>
inline constexpr auto all_but_sign = std::numeric_limits<SignedLike<Promoted<T>>>::max();

template <class To, class T, class Abi>
KOKKOS_FORCEINLINE_FUNCTION To with_same_bits(const Experimental::basic_simd<T, Abi>& from) {
  using L = Lanes<typename To::value_type, Abi::size>;
  const auto recast = [](auto chunk) { return __builtin_bit_cast(typename L::Chunk, chunk); };
  return To(simd::map<L>(recast, from.impl_lanes()));
}

}  // namespace detail::simd

#define KOKKOSCTL_BY_INSTRUCTION(NAME, FOR_ONE)                                               \
  template <class T, class Abi>                                                               \
  KOKKOS_FORCEINLINE_FUNCTION detail::simd::Real<T, Abi> NAME(                                \
      const Experimental::basic_simd<T, Abi>& x) {                                            \
    using namespace detail::simd;                                                             \
    using L = RealLanes<T, Abi>;                                                              \
    using Cpu = RealInstructionsFor<L>;                                                       \
    if constexpr (requires { &Cpu::NAME; }) {                                                 \
      return Real<T, Abi>(map<L>([](auto a) { return Cpu::NAME(a); }, reals(x)));             \
    } else {                                                                                  \
      return Real<T, Abi>(map_lanes<L>([](auto a) { return Kokkos::FOR_ONE(a); }, reals(x))); \
    }                                                                                         \
  }                                                                                           \
  KOKKOSCTL_ALSO_EXPERIMENTAL(NAME)

#define KOKKOSCTL_BY_LANE(NAME)                                                                \
  template <class T, class Abi>                                                                \
  KOKKOS_FUNCTION detail::simd::Real<T, Abi> NAME(const Experimental::basic_simd<T, Abi>& x) { \
    using namespace detail::simd;                                                              \
    return Real<T, Abi>(                                                                       \
        map_lanes<RealLanes<T, Abi>>([](auto a) { return Kokkos::NAME(a); }, reals(x)));       \
  }                                                                                            \
  KOKKOSCTL_ALSO_EXPERIMENTAL(NAME)

#define KOKKOSCTL_TWO_BY_LANE(NAME)                                                             \
  template <class T, class Abi>                                                                 \
  KOKKOS_FUNCTION detail::simd::Real<T, Abi> NAME(const Experimental::basic_simd<T, Abi>& x,    \
                                                  const detail::simd::RealOperand<T, Abi>& y) { \
    using namespace detail::simd;                                                               \
    return Real<T, Abi>(map_lanes<RealLanes<T, Abi>>(                                           \
        [](auto a, auto b) { return Kokkos::NAME(a, b); }, reals(x), reals(y)));                \
  }                                                                                             \
  KOKKOSCTL_ALSO_EXPERIMENTAL(NAME)

// The 4.x spelling. It also lets an unqualified call find the function.
#define KOKKOSCTL_ALSO_EXPERIMENTAL(NAME) \
  namespace Experimental {                \
  using Kokkos::NAME;                     \
  }

template <class T, class Abi>
KOKKOS_FORCEINLINE_FUNCTION Experimental::basic_simd<T, Abi> min(
    const Experimental::basic_simd<T, Abi>& a, const Experimental::basic_simd<T, Abi>& b) {
  return Experimental::condition(b < a, b, a);
}
template <class T, class Abi>
KOKKOS_FORCEINLINE_FUNCTION Experimental::basic_simd<T, Abi> max(
    const Experimental::basic_simd<T, Abi>& a, const Experimental::basic_simd<T, Abi>& b) {
  return Experimental::condition(a < b, b, a);
}

template <class T, class Abi>
KOKKOS_FORCEINLINE_FUNCTION detail::simd::Real<T, Abi> copysign(
    const Experimental::basic_simd<T, Abi>& magnitude,
    const detail::simd::RealOperand<T, Abi>& sign) {
  using namespace detail::simd;
  const Bits<T, Abi> keep = all_but_sign<T>;
  return with_same_bits<Real<T, Abi>>(
      (with_same_bits<Bits<T, Abi>>(Real<T, Abi>(magnitude)) & keep) |
      (with_same_bits<Bits<T, Abi>>(sign) & ~keep));
}
template <class T, class Abi>
KOKKOS_FORCEINLINE_FUNCTION detail::simd::Real<T, Abi> fabs(
    const Experimental::basic_simd<T, Abi>& x) {
  return Kokkos::copysign(x, 0);
}
template <class T, class Abi>
KOKKOS_FORCEINLINE_FUNCTION Experimental::basic_simd<T, Abi> abs(
    const Experimental::basic_simd<T, Abi>& x) {
  if constexpr (std::is_floating_point_v<T>) {
    return Kokkos::fabs(x);
  } else if constexpr (std::is_signed_v<T>) {
    return Kokkos::max(x, -x);
  } else {
    return x;
  }
}

template <class T, class Abi>
KOKKOS_FORCEINLINE_FUNCTION detail::simd::Real<T, Abi> fma(
    const Experimental::basic_simd<T, Abi>& x, const detail::simd::RealOperand<T, Abi>& y,
    const detail::simd::RealOperand<T, Abi>& z) {
  using namespace detail::simd;
  using L = RealLanes<T, Abi>;
  using Cpu = RealInstructionsFor<L>;
  if constexpr (requires { &Cpu::fma; }) {
    const auto fused = [](auto a, auto b, auto c) { return Cpu::fma(a, b, c); };
    return Real<T, Abi>(map<L>(fused, reals(x), reals(y), reals(z)));
  } else {
    const auto fused = [](auto a, auto b, auto c) { return Kokkos::fma(a, b, c); };
    return Real<T, Abi>(map_lanes<L>(fused, reals(x), reals(y), reals(z)));
  }
}

template <class T, class Abi>
KOKKOS_FUNCTION detail::simd::Real<T, Abi> hypot(const Experimental::basic_simd<T, Abi>& x,
                                                 const detail::simd::RealOperand<T, Abi>& y,
                                                 const detail::simd::RealOperand<T, Abi>& z) {
  using namespace detail::simd;
  const auto length = [](auto a, auto b, auto c) { return Kokkos::hypot(a, b, c); };
  return Real<T, Abi>(map_lanes<RealLanes<T, Abi>>(length, reals(x), reals(y), reals(z)));
}

// clang-format off
KOKKOSCTL_ALSO_EXPERIMENTAL(min) KOKKOSCTL_ALSO_EXPERIMENTAL(max)
KOKKOSCTL_ALSO_EXPERIMENTAL(abs) KOKKOSCTL_ALSO_EXPERIMENTAL(fabs)
KOKKOSCTL_ALSO_EXPERIMENTAL(copysign) KOKKOSCTL_ALSO_EXPERIMENTAL(fma)

KOKKOSCTL_BY_INSTRUCTION(sqrt, sqrt) KOKKOSCTL_BY_INSTRUCTION(floor, floor)
KOKKOSCTL_BY_INSTRUCTION(ceil, ceil) KOKKOSCTL_BY_INSTRUCTION(trunc, trunc)
KOKKOSCTL_BY_INSTRUCTION(round, rint)

KOKKOSCTL_BY_LANE(exp) KOKKOSCTL_BY_LANE(exp2) KOKKOSCTL_BY_LANE(expm1) KOKKOSCTL_BY_LANE(cbrt)
KOKKOSCTL_BY_LANE(log) KOKKOSCTL_BY_LANE(log2) KOKKOSCTL_BY_LANE(log10) KOKKOSCTL_BY_LANE(log1p)
KOKKOSCTL_BY_LANE(sin) KOKKOSCTL_BY_LANE(cos) KOKKOSCTL_BY_LANE(tan)
KOKKOSCTL_BY_LANE(asin) KOKKOSCTL_BY_LANE(acos) KOKKOSCTL_BY_LANE(atan)
KOKKOSCTL_BY_LANE(sinh) KOKKOSCTL_BY_LANE(cosh) KOKKOSCTL_BY_LANE(tanh)
KOKKOSCTL_BY_LANE(asinh) KOKKOSCTL_BY_LANE(acosh) KOKKOSCTL_BY_LANE(atanh)
KOKKOSCTL_BY_LANE(erf) KOKKOSCTL_BY_LANE(erfc) KOKKOSCTL_BY_LANE(tgamma) KOKKOSCTL_BY_LANE(lgamma)

KOKKOSCTL_TWO_BY_LANE(pow) KOKKOSCTL_TWO_BY_LANE(hypot) KOKKOSCTL_TWO_BY_LANE(atan2)
// clang-format on

#undef KOKKOSCTL_BY_INSTRUCTION
#undef KOKKOSCTL_BY_LANE
#undef KOKKOSCTL_TWO_BY_LANE
#undef KOKKOSCTL_ALSO_EXPERIMENTAL

}  // namespace Kokkos
