// Relaxed atomic operations on unsigned words of 1, 2, 4 and 8 bytes. `word::` names the set for
// the side being compiled, host or device.
#pragma once

#include <kokkos/base/macros.hpp>

#include <cstddef>
#include <cstdint>
#include <type_traits>

#if defined(KOKKOS_ENABLE_CHECKED_TRACING)  // which takes the sanitizer's place
#elif defined(__SANITIZE_THREAD__)
#define KOKKOSCTL_THREAD_SANITIZER
#elif defined(__has_feature)
#if __has_feature(thread_sanitizer)
#define KOKKOSCTL_THREAD_SANITIZER
#endif
#endif

namespace Kokkos::detail {

template <std::size_t Bytes>
using Word = std::conditional_t<
    Bytes == 1, unsigned char,
    std::conditional_t<Bytes == 2, unsigned short,
                       std::conditional_t<Bytes == 4, unsigned, unsigned long long>>>;

namespace host_word {

// The types that have fetch_and, fetch_or and fetch_xor, and those that have fetch_add.
template <class T>
inline constexpr bool has_bitwise =
    std::is_integral_v<T> && !std::is_same_v<T, bool> && sizeof(T) <= 8;
template <class T>
inline constexpr bool has_add =
    has_bitwise<T> KOKKOSCTL_IF_TRACED(|| std::is_same_v<T, float> || std::is_same_v<T, double>);

KOKKOSCTL_IF_TRACED(using tracer::fetch_add;)

template <class W>
W load(const W* at) {
  return __atomic_load_n(at, __ATOMIC_RELAXED);
}
template <class W>
void store(W* at, W value) {
  __atomic_store_n(at, value, __ATOMIC_RELAXED);
}
template <class W>
W exchange(W* at, W value) {
  return __atomic_exchange_n(at, value, __ATOMIC_RELAXED);
}
template <class W>
W compare_exchange(W* at, W expected, W desired) {
  __atomic_compare_exchange_n(at, &expected, desired, false, __ATOMIC_RELAXED, __ATOMIC_RELAXED);
  return expected;
}
template <class W>
W fetch_add(W* at, W value) {
  return __atomic_fetch_add(at, value, __ATOMIC_RELAXED);
}
template <class W>
W fetch_and(W* at, W value) {
  return __atomic_fetch_and(at, value, __ATOMIC_RELAXED);
}
template <class W>
W fetch_or(W* at, W value) {
  return __atomic_fetch_or(at, value, __ATOMIC_RELAXED);
}
template <class W>
W fetch_xor(W* at, W value) {
  return __atomic_fetch_xor(at, value, __ATOMIC_RELAXED);
}

// The thread sanitizer does not see fences. It does see the order of operations on one shared word,
// so it reports code that lacks a fence, but not code that has one.
#ifdef KOKKOSCTL_THREAD_SANITIZER
inline unsigned fences_passed = 0;
template <int Order>
void fence() {
  __atomic_fetch_add(&fences_passed, 1, Order);
}
#else
template <int Order>
void fence() {
  __atomic_thread_fence(Order);
}
#endif

}  // namespace host_word

#ifdef KOKKOSCTL_DEVICE_PASS
namespace device_word {

template <class T>
inline constexpr bool has_bitwise = std::is_integral_v<T> && (sizeof(T) == 4 || sizeof(T) == 8);
template <class T>
inline constexpr bool has_add =
    has_bitwise<T> || std::is_same_v<T, float> || std::is_same_v<T, double>;

using vendor::fetch_add;
using vendor::fetch_and;
using vendor::fetch_or;
using vendor::fetch_xor;
using vendor::load;
using vendor::store;

// A GPU swaps nothing under 4 bytes, so a narrower word is swapped inside the one that holds it.
template <class W>
KOKKOSCTL_DEVICE W compare_exchange(W* at, W expected, W desired) {
  if constexpr (sizeof(W) >= 4) {
    return vendor::compare_exchange(at, expected, desired);
  } else {
    const auto offset = static_cast<unsigned>(reinterpret_cast<std::uintptr_t>(at) % 4);
    auto* holder = reinterpret_cast<unsigned*>(reinterpret_cast<char*>(at) - offset);
    const unsigned shift = 8 * offset;
    const unsigned flips = static_cast<unsigned>(expected ^ desired) << shift;
    unsigned seen = load(holder);
    while (static_cast<W>(seen >> shift) == expected) {
      const unsigned assumed = seen;
      seen = vendor::compare_exchange(holder, assumed, assumed ^ flips);
      if (seen == assumed) break;
    }
    return static_cast<W>(seen >> shift);
  }
}

template <class W>
KOKKOSCTL_DEVICE W exchange(W* at, W value) {
  if constexpr (sizeof(W) >= 4) {
    return vendor::exchange(at, value);
  } else {
    for (W assumed = load(at);;) {
      const W seen = compare_exchange(at, assumed, value);
      if (seen == assumed) return seen;
      assumed = seen;
    }
  }
}

}  // namespace device_word

namespace word = device_word;
#else
namespace word = host_word;
#endif

}  // namespace Kokkos::detail
