// basic_simd: its constructors, lanes and operators, and `condition`.
#pragma once

#include <kokkos/simd/access.hpp>
#include <kokkos/simd/mask.hpp>

#include <limits>
#include <type_traits>

namespace Kokkos::detail::simd {

template <class From, class To>
inline constexpr bool keeps_every_value =
    // NOLINTNEXTLINE(misc-redundant-expression): it takes the two types for one
    std::numeric_limits<From>::digits <= std::numeric_limits<To>::digits &&
    (std::is_integral_v<From> || std::is_floating_point_v<To>) &&
    (std::is_unsigned_v<From> || std::is_signed_v<To>);

}  // namespace Kokkos::detail::simd

namespace Kokkos::Experimental {

// Several numbers that each operator works on at once. Write simd<T> or simd<T, N>.
//
//   using Simd = Kokkos::Experimental::simd<double>;
//   const Simd a(&x(i), Kokkos::Experimental::simd_flag_default);  // x(i) to x(i + Simd::size() -
//   1) Kokkos::sqrt(a * a + 1).copy_to(&y(i));
template <class T, class Abi>
class basic_simd {
  static_assert(std::is_arithmetic_v<T> && !std::is_same_v<T, bool> && sizeof(T) <= 8,
                "A simd holds float, double or integers. For truth values, use simd_mask.");

  using Lanes = detail::simd::Lanes<T, Abi::size>;
  using Truths = detail::simd::Truths<T, Abi::size>;

 public:
  using value_type = T;
  using mask_type = basic_simd_mask<T, Abi>;
  using abi_type = Abi;

  KOKKOS_FORCEINLINE_FUNCTION static constexpr simd_size_t size() { return Abi::size; }

  basic_simd() = default;

  // Every lane gets the value. It is passed by value, as device code cannot take the address of a
  // host's constant.
  template <class U>
    requires std::is_convertible_v<U, T>
  KOKKOS_FORCEINLINE_FUNCTION basic_simd(U value)
      : lanes_(detail::simd::broadcast<Lanes>(static_cast<T>(value))) {}

  // Lane i is generator(i).
  template <detail::simd::Generator G>
    requires(!std::is_convertible_v<G, T>)
  KOKKOS_FORCEINLINE_FUNCTION explicit basic_simd(G&& generator)
      : lanes_(detail::simd::generate<Lanes>(generator)) {}

  template <class U, class OtherAbi>
    requires(OtherAbi::size == Abi::size)
  KOKKOS_FORCEINLINE_FUNCTION explicit(!detail::simd::keeps_every_value<U, T>)
      basic_simd(const basic_simd<U, OtherAbi>& other)
      : lanes_(detail::simd::convert<T>(other.impl_lanes())) {}

  // Loads consecutive numbers. With a mask, false lanes are 0 and their memory is not read.
  template <class U, class... Flags>
    requires std::is_arithmetic_v<U>
  KOKKOS_FORCEINLINE_FUNCTION explicit basic_simd(const U* from, simd_flags<Flags...> = {})
      : lanes_(detail::simd::convert<T>(detail::simd::load<Abi::size>(from))) {}

  template <class U, class... Flags>
  KOKKOS_FORCEINLINE_FUNCTION basic_simd(const U* from, const mask_type& mask,
                                         simd_flags<Flags...> = {})
      : lanes_(detail::simd::convert<T>(
            detail::simd::load<Abi::size>(from, basic_simd_mask<U, Abi>(mask).impl_lanes()))) {}

  template <class U, class... Flags>
  KOKKOS_FORCEINLINE_FUNCTION void copy_from(const U* from, simd_flags<Flags...> = {}) {
    *this = basic_simd(from);
  }
  template <class U, class... Flags>
  KOKKOS_FORCEINLINE_FUNCTION void copy_to(U* to, simd_flags<Flags...> = {}) const {
    detail::simd::store(detail::simd::convert<U>(lanes_), to);
  }

  KOKKOS_FORCEINLINE_FUNCTION T operator[](simd_size_t lane) const& { return lanes_[lane]; }

  // Not a proxy, which could not be given to printf or to a function template.
  using reference = T&;
  KOKKOS_FORCEINLINE_FUNCTION reference operator[](simd_size_t lane) &
    requires detail::simd::HasWritableLanes<Abi>
  {
    return lanes_.at(lane);
  }

  KOKKOS_FORCEINLINE_FUNCTION basic_simd operator+() const { return *this; }
  KOKKOS_FORCEINLINE_FUNCTION basic_simd operator-() const {
    return basic_simd(detail::simd::map<Lanes>([](auto x) { return -x; }, lanes_));
  }
  KOKKOS_FORCEINLINE_FUNCTION basic_simd operator~() const
    requires std::is_integral_v<T>
  {
    return basic_simd(detail::simd::map<Lanes>([](auto x) { return ~x; }, lanes_));
  }

  // These are not templates, so either operand may be a number. A body is compiled only if it is
  // used, which leaves the integer operators harmless in a simd of reals.
#define KOKKOSCTL_ARITHMETIC(OP)                                                              \
  friend KOKKOS_FORCEINLINE_FUNCTION basic_simd operator OP(const basic_simd& a,              \
                                                            const basic_simd& b) {            \
    return basic_simd(                                                                        \
        detail::simd::map<Lanes>([](auto x, auto y) { return x OP y; }, a.lanes_, b.lanes_)); \
  }                                                                                           \
  friend KOKKOS_FORCEINLINE_FUNCTION basic_simd& operator OP##=(basic_simd & a,               \
                                                                const basic_simd & b) {       \
    return a = a OP b;                                                                        \
  }
  KOKKOSCTL_ARITHMETIC(+)
  KOKKOSCTL_ARITHMETIC(-)
  KOKKOSCTL_ARITHMETIC(*)
  KOKKOSCTL_ARITHMETIC(/)
  KOKKOSCTL_ARITHMETIC(%)
  KOKKOSCTL_ARITHMETIC(&)
  KOKKOSCTL_ARITHMETIC(|)
  KOKKOSCTL_ARITHMETIC(^)
  KOKKOSCTL_ARITHMETIC(<<)
  KOKKOSCTL_ARITHMETIC(>>)
#undef KOKKOSCTL_ARITHMETIC

#define KOKKOSCTL_COMPARISON(OP)                                                               \
  friend KOKKOS_FORCEINLINE_FUNCTION mask_type operator OP(const basic_simd& a,                \
                                                           const basic_simd& b) {              \
    return mask_type(                                                                          \
        detail::simd::map<Truths>([](auto x, auto y) { return x OP y; }, a.lanes_, b.lanes_)); \
  }
  KOKKOSCTL_COMPARISON(==)
  KOKKOSCTL_COMPARISON(!=)
  KOKKOSCTL_COMPARISON(<)
  KOKKOSCTL_COMPARISON(<=)
  KOKKOSCTL_COMPARISON(>)
  KOKKOSCTL_COMPARISON(>=)
#undef KOKKOSCTL_COMPARISON

  KOKKOS_FORCEINLINE_FUNCTION explicit basic_simd(const Lanes& lanes) : lanes_(lanes) {}
  KOKKOS_FORCEINLINE_FUNCTION const Lanes& impl_lanes() const { return lanes_; }

 private:
  Lanes lanes_;
};

// mask ? yes : no, in each lane.
template <class T, class Abi>
KOKKOS_FORCEINLINE_FUNCTION basic_simd<T, Abi> condition(
    const typename basic_simd<T, Abi>::mask_type& mask, const basic_simd<T, Abi>& yes,
    const basic_simd<T, Abi>& no) {
  return basic_simd<T, Abi>(
      detail::simd::select(mask.impl_lanes(), yes.impl_lanes(), no.impl_lanes()));
}

// With a number for either choice, the mask gives the type.
template <class T, class Abi, class Yes, class No>
  requires(std::is_arithmetic_v<Yes> || std::is_arithmetic_v<No>)
KOKKOS_FORCEINLINE_FUNCTION basic_simd<T, Abi> condition(const basic_simd_mask<T, Abi>& mask,
                                                         const Yes& yes, const No& no) {
  const basic_simd<T, Abi> first = yes, second = no;
  return Experimental::condition(mask, first, second);
}

template <class T>
KOKKOS_FORCEINLINE_FUNCTION constexpr T condition(bool mask, const T& yes, const T& no) {
  return mask ? yes : no;
}

}  // namespace Kokkos::Experimental
