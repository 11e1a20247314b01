// basic_simd_mask: one truth value for each lane of a simd.
#pragma once

#include <kokkos/simd/instructions.hpp>
#include <kokkos/simd/lanes.hpp>

#include <type_traits>

namespace Kokkos::Experimental {

// What comparing two simds gives. It selects lanes in condition(), loads, stores and reductions.
template <class T, class Abi>
class basic_simd_mask {
  using Lanes = detail::simd::Truths<T, Abi::size>;
  using Truth = typename Lanes::Element;

  KOKKOS_FORCEINLINE_FUNCTION static Truth truth(bool value) {
    return static_cast<Truth>(value ? -1 : 0);
  }

 public:
  using value_type = bool;
  using simd_type = basic_simd<T, Abi>;
  using abi_type = Abi;

  KOKKOS_FORCEINLINE_FUNCTION static constexpr simd_size_t size() { return Abi::size; }

  basic_simd_mask() = default;

  KOKKOS_FORCEINLINE_FUNCTION explicit basic_simd_mask(bool value)
      : lanes_(detail::simd::broadcast<Lanes>(truth(value))) {}

  template <detail::simd::Generator G>
  KOKKOS_FORCEINLINE_FUNCTION explicit basic_simd_mask(G&& generator)
      : lanes_(detail::simd::generate<Lanes>(
            [&](auto lane) { return truth(static_cast<bool>(generator(lane))); })) {}

  template <class U, class OtherAbi>
    requires(OtherAbi::size == Abi::size)
  KOKKOS_FORCEINLINE_FUNCTION basic_simd_mask(const basic_simd_mask<U, OtherAbi>& other)
      : lanes_(detail::simd::convert<Truth>(other.impl_lanes())) {}

  KOKKOS_FORCEINLINE_FUNCTION bool operator[](simd_size_t lane) const { return lanes_[lane] != 0; }

  class reference {
   public:
    KOKKOS_FUNCTION explicit reference(Truth& lane) : lane_(&lane) {}
    reference(const reference&) = default;

    KOKKOS_FUNCTION operator bool() const { return *lane_ != 0; }
    KOKKOS_FUNCTION reference& operator=(bool value) {
      *lane_ = truth(value);
      return *this;
    }
    // NOLINTNEXTLINE(bugprone-unhandled-self-assignment): it copies the lane, not the pointer
    KOKKOS_FUNCTION reference& operator=(const reference& other) { return *this = bool(other); }

   private:
    Truth* lane_;
  };

  KOKKOS_FORCEINLINE_FUNCTION reference operator[](simd_size_t lane)
    requires detail::simd::HasWritableLanes<Abi>
  {
    return reference(lanes_.at(lane));
  }

  KOKKOS_FORCEINLINE_FUNCTION basic_simd_mask operator!() const {
    return *this ^ basic_simd_mask(true);
  }
  KOKKOS_FORCEINLINE_FUNCTION basic_simd_mask operator~() const { return !*this; }

#define KOKKOSCTL_BITWISE(OP)                                                                     \
  friend KOKKOS_FORCEINLINE_FUNCTION basic_simd_mask operator OP(const basic_simd_mask& a,        \
                                                                 const basic_simd_mask& b) {      \
    return basic_simd_mask(                                                                       \
        detail::simd::map<Lanes>([](auto x, auto y) { return x OP y; }, a.lanes_, b.lanes_));     \
  }                                                                                               \
  friend KOKKOS_FORCEINLINE_FUNCTION basic_simd_mask& operator OP##=(basic_simd_mask & a,         \
                                                                     const basic_simd_mask & b) { \
    return a = a OP b;                                                                            \
  }
  KOKKOSCTL_BITWISE(&)
  KOKKOSCTL_BITWISE(|)
  KOKKOSCTL_BITWISE(^)
#undef KOKKOSCTL_BITWISE

#define KOKKOSCTL_LOGICAL(OP, RESULT)                                                        \
  friend KOKKOS_FORCEINLINE_FUNCTION basic_simd_mask operator OP(const basic_simd_mask& a,   \
                                                                 const basic_simd_mask& b) { \
    return RESULT;                                                                           \
  }
  KOKKOSCTL_LOGICAL(&&, (a & b))
  KOKKOSCTL_LOGICAL(||, (a | b))
  KOKKOSCTL_LOGICAL(!=, (a ^ b))
  KOKKOSCTL_LOGICAL(==, (~a ^ b))
  KOKKOSCTL_LOGICAL(<, (~a & b))
  KOKKOSCTL_LOGICAL(<=, (~a | b))
  KOKKOSCTL_LOGICAL(>, (a & ~b))
  KOKKOSCTL_LOGICAL(>=, (a | ~b))
#undef KOKKOSCTL_LOGICAL

  KOKKOS_FORCEINLINE_FUNCTION explicit basic_simd_mask(const Lanes& lanes) : lanes_(lanes) {}
  KOKKOS_FORCEINLINE_FUNCTION const Lanes& impl_lanes() const { return lanes_; }

 private:
  Lanes lanes_;
};

// Whether any, none or all of the lanes are true.
template <class T, class Abi>
KOKKOS_FORCEINLINE_FUNCTION bool any_of(const basic_simd_mask<T, Abi>& mask) {
  using Lanes = detail::simd::Truths<T, Abi::size>;
  using Cpu = detail::simd::MaskInstructionsFor<Lanes>;
  if constexpr (requires { &Cpu::any; }) {
    typename Lanes::Chunk merged{};
    KOKKOSCTL_EACH_CHUNK(k, Lanes) merged |= mask.impl_lanes().chunks[k];
    return Cpu::any(merged);
  } else {
    const auto either = [](auto a, auto b) { return a | b; };
    using Join = detail::simd::ByChunk<decltype(either)>;
    return detail::simd::fold(mask.impl_lanes(), Join{either}) != 0;
  }
}
template <class T, class Abi>
KOKKOS_FORCEINLINE_FUNCTION bool none_of(const basic_simd_mask<T, Abi>& mask) {
  return !Experimental::any_of(mask);
}
template <class T, class Abi>
KOKKOS_FORCEINLINE_FUNCTION bool all_of(const basic_simd_mask<T, Abi>& mask) {
  return !Experimental::any_of(!mask);
}

// So that one template serves numbers and simds.
KOKKOS_FORCEINLINE_FUNCTION constexpr bool any_of(bool mask) { return mask; }
KOKKOS_FORCEINLINE_FUNCTION constexpr bool none_of(bool mask) { return !mask; }
KOKKOS_FORCEINLINE_FUNCTION constexpr bool all_of(bool mask) { return mask; }

}  // namespace Kokkos::Experimental
