// The order of keys when the program gives no comparator.
#pragma once

#include <kokkos/base/atomic_word.hpp>
#include <kokkos/base/numeric_traits.hpp>

#include <cstddef>
#include <type_traits>

namespace Kokkos::detail {

enum class KeyKind : unsigned char { unsigned_integer, signed_integer, floating_point };

template <class Key>
inline constexpr KeyKind key_kind = FloatingPoint<Key>      ? KeyKind::floating_point
                                    : std::is_signed_v<Key> ? KeyKind::signed_integer
                                                            : KeyKind::unsigned_integer;

// Maps a key's bits to an unsigned number of the same order. The two zeros get the same number,
// and a NaN lies beyond the infinity of its sign.
template <class Unsigned>
KOKKOS_FORCEINLINE_FUNCTION constexpr Unsigned ordinal(Unsigned bits, KeyKind kind) {
  constexpr int top = 8 * sizeof(Unsigned) - 1;
  const auto sign = static_cast<Unsigned>(kind == KeyKind::unsigned_integer ? 0 : 1ULL << top);
  const auto negative = static_cast<Unsigned>(kind == KeyKind::floating_point) & bits >> top;
  return static_cast<Unsigned>((bits ^ (sign | (0 - negative))) + negative);
}

// operator<, made a valid order for NaN too.
struct Ascending {
  template <class Key>
  KOKKOS_FUNCTION bool operator()(const Key& a, const Key& b) const {
    if constexpr (FloatingPoint<Key> && sizeof(Key) <= 8)
      return ordinal(__builtin_bit_cast(Word<sizeof(Key)>, a), KeyKind::floating_point) <
             ordinal(__builtin_bit_cast(Word<sizeof(Key)>, b), KeyKind::floating_point);
    else if constexpr (FloatingPoint<Key>)
      return nan_side(a) != nan_side(b) ? nan_side(a) < nan_side(b) : a < b;
    else
      return a < b;
  }

 private:
  // 0 for a number, and its sign for a NaN.
  template <class Key>
  KOKKOS_FUNCTION static int nan_side(const Key& key) {
    return !__builtin_isnan(key) ? 0 : __builtin_signbit(key) ? -1 : 1;
  }
};

template <class Key>
concept RadixKey = std::is_arithmetic_v<Key> && sizeof(Key) <= 8;

// In place of the values, when keys are sorted alone.
struct NoValue {};

template <class Value>
inline constexpr bool has_values = !std::is_same_v<Value, NoValue>;

// A GPU's sorts move values as words, so that types of one size share their kernels.
template <class Value>
using PlainValue = std::conditional_t<has_values<Value>, Word<sizeof(Value)>, NoValue>;

// Keys, and the values that go with them.
template <class Key, class Value>
struct Items {
  Key* keys;
  Value* values;

  KOKKOS_FUNCTION void copy(std::size_t at, const Items& from, std::size_t i) const {
    keys[at] = from.keys[i];
    if constexpr (has_values<Value>) values[at] = from.values[i];
  }
};

}  // namespace Kokkos::detail
