// Hashing and comparison functors that work in kernels.
#pragma once

#include <kokkos/base/macros.hpp>

#include <cstddef>
#include <cstdint>

namespace Kokkos {
namespace detail {

// An object's bytes as words, the last one filled up with zeros.
template <class T>
struct KeyWords {
  static constexpr std::size_t count = (sizeof(T) + 3) / 4;

  KOKKOS_FORCEINLINE_FUNCTION explicit KeyWords(const T& key) {
    __builtin_memcpy(at, &key, sizeof(T));
  }

  std::uint32_t at[count] = {};
};

}  // namespace detail

// The pod_ functors look at bytes, so a key must have no padding, and -0.0 is not 0.0.

template <class T>
struct pod_hash {
  KOKKOS_FORCEINLINE_FUNCTION std::uint32_t operator()(const T& key) const {
    const detail::KeyWords<T> words(key);
    std::uint32_t hash = 0;
    for (const std::uint32_t word : words.at) {
      hash ^= word;
      hash = (hash ^ (hash >> 16)) * 0x85ebca6bU;
      hash = (hash ^ (hash >> 13)) * 0xc2b2ae35U;
    }
    return hash ^ (hash >> 16);
  }
};

// Whether two keys have the same bytes.
template <class T>
struct pod_equal_to {
  KOKKOS_FORCEINLINE_FUNCTION bool operator()(const T& left, const T& right) const {
    const detail::KeyWords<T> a(left);
    const detail::KeyWords<T> b(right);
    std::uint32_t difference = 0;
    for (std::size_t w = 0; w < a.count; ++w) difference |= a.at[w] ^ b.at[w];
    return difference == 0;
  }
};

template <class T>
struct pod_not_equal_to {
  KOKKOS_FORCEINLINE_FUNCTION bool operator()(const T& left, const T& right) const {
    return !pod_equal_to<T>()(left, right);
  }
};

#define KOKKOSCTL_COMPARISON(NAME, OPERATOR)                                           \
  template <class T>                                                                   \
  struct NAME {                                                                        \
    KOKKOS_FORCEINLINE_FUNCTION bool operator()(const T& left, const T& right) const { \
      return left OPERATOR right;                                                      \
    }                                                                                  \
  };
KOKKOSCTL_COMPARISON(equal_to, ==)
KOKKOSCTL_COMPARISON(not_equal_to, !=)
KOKKOSCTL_COMPARISON(less, <)
KOKKOSCTL_COMPARISON(less_equal, <=)
KOKKOSCTL_COMPARISON(greater, >)
KOKKOSCTL_COMPARISON(greater_equal, >=)
#undef KOKKOSCTL_COMPARISON

}  // namespace Kokkos
