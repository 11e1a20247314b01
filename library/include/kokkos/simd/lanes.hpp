// What a simd or a mask holds: N lanes, in chunks of at most one register. A chunk is a vector of
// the compiler's or, in a GPU build, a plain number. Operators read the same on both.
#pragma once

#include <kokkos/simd/abi.hpp>

#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>

// A loop over chunks must vanish, even at -O2, for them to stay in registers.
#ifdef KOKKOSCTL_GPU
#define KOKKOSCTL_EACH_CHUNK(K, LANES) for (int K = 0; K < LANES::count; ++K)
#else
#define KOKKOSCTL_EACH_CHUNK(K, LANES) \
  _Pragma("GCC unroll 16") for (int K = 0; K < LANES::count; ++K)
#endif

namespace Kokkos::detail::simd {

template <class T, int Width>
struct VectorOf {
#ifndef KOKKOSCTL_GPU
  using type [[gnu::vector_size(sizeof(T) * Width)]] = T;
#endif
};
template <class T>
struct VectorOf<T, 1> {
  using type = T;
};
template <class T, int Width>
using Vector = typename VectorOf<T, Width>::type;

// The greatest power of two that divides the lanes and fits a register.
constexpr int chunk_width(int lanes, int lanes_in_register) {
  const int divisor = lanes & -lanes;
  if (lanes_in_register == 0) return 1;
  return divisor < lanes_in_register ? divisor : lanes_in_register;
}

template <class T, int N, int RegisterBytes = register_bytes>
struct Lanes {
  static constexpr int size = N;
  static constexpr int width = chunk_width(N, RegisterBytes / int{sizeof(T)});
  static constexpr int count = N / width;
  using Element = T;
  using Chunk = Vector<T, width>;

  Chunk chunks[count];

  KOKKOS_FORCEINLINE_FUNCTION T operator[](std::size_t lane) const {
    if constexpr (width == 1) {
      return chunks[lane];
    } else {
      return chunks[lane / width][lane % width];
    }
  }

  // GCC and Clang both let a vector alias its own element type, though no other.
  KOKKOS_FORCEINLINE_FUNCTION T& at(std::size_t lane) { return reinterpret_cast<T*>(chunks)[lane]; }
};

template <class T>
using SignedLike = std::conditional_t<
    sizeof(T) == 8, std::int64_t,
    std::conditional_t<sizeof(T) == 4, std::int32_t,
                       std::conditional_t<sizeof(T) == 2, std::int16_t, std::int8_t>>>;

// What comparing chunks gives: a bool, or a vector with all bits set in each true lane.
template <class T, int N>
using Truths = Lanes<std::conditional_t<Lanes<T, N>::width == 1, bool, SignedLike<T>>, N>;

template <class F>
concept Generator = std::is_invocable_v<F&, std::integral_constant<std::size_t, 0>>;

template <class Result, std::size_t First, class F, std::size_t... I>
KOKKOS_FORCEINLINE_FUNCTION auto generate_chunk(F& f, std::index_sequence<I...>) {
  using T = typename Result::Element;
  return typename Result::Chunk{
      static_cast<T>(f(std::integral_constant<std::size_t, First + I>()))...};
}
template <class Result, class F, std::size_t... K>
KOKKOS_FORCEINLINE_FUNCTION Result generate_chunks(F& f, std::index_sequence<K...>) {
  using EachLane = std::make_index_sequence<Result::width>;
  return {{simd::generate_chunk<Result, K * Result::width>(f, EachLane())...}};
}

// Lane i is f(i), with i as an integral_constant. The calls are made in order.
template <class Result, class F>
KOKKOS_FORCEINLINE_FUNCTION Result generate(F&& f) {
  return simd::generate_chunks<Result>(f, std::make_index_sequence<Result::count>());
}

template <class Result>
KOKKOS_FORCEINLINE_FUNCTION Result broadcast(typename Result::Element value) {
  return simd::generate<Result>([value](std::size_t) { return value; });
}

// Applies f to whole chunks.
template <class Result, class F, class... Operands>
KOKKOS_FORCEINLINE_FUNCTION Result map(const F& f, const Operands&... operands) {
  using Chunk = typename Result::Chunk;
  Result result;
  KOKKOSCTL_EACH_CHUNK(k, Result) result.chunks[k] = Chunk(f(operands.chunks[k]...));
  return result;
}

// Applies f to single lanes, for what has no vector instruction.
template <class Result, class F, class... Operands>
KOKKOS_INLINE_FUNCTION Result map_lanes(const F& f, const Operands&... operands) {
  Result result{};
  for (int i = 0; i < Result::size; ++i) {
    result.at(i) = static_cast<typename Result::Element>(f(operands[i]...));
  }
  return result;
}

template <class T, int N>
KOKKOS_FORCEINLINE_FUNCTION Lanes<T, N> select(const Truths<T, N>& mask, const Lanes<T, N>& yes,
                                               const Lanes<T, N>& no) {
  return simd::map<Lanes<T, N>>([](auto m, auto a, auto b) { return m ? a : b; }, mask, yes, no);
}

// Widening is written lane by lane, which compilers turn into vector instructions. GCC 12 splits a
// widening __builtin_convertvector in two, and at -O0 crashes on one of a full AVX-512 register.
template <class To, class From, int N>
KOKKOS_FORCEINLINE_FUNCTION Lanes<To, N> convert(const Lanes<From, N>& from) {
  if constexpr (std::is_same_v<To, From>) {
    return from;
#ifndef KOKKOSCTL_GPU
  } else if constexpr (sizeof(To) <= sizeof(From) && N > 1 && (N & (N - 1)) == 0) {
    // As one vector, because the two types may be cut into different chunks.
    const auto whole = __builtin_bit_cast(Vector<From, N>, from);
    return __builtin_bit_cast(Lanes<To, N>, __builtin_convertvector(whole, Vector<To, N>));
#endif
  } else {
    return simd::generate<Lanes<To, N>>([&](std::size_t i) { return from[i]; });
  }
}

// Joins the lower half of the lanes with the upper while they can be halved, and then the rest in
// turn. The order depends on N alone.
template <class T, int N, class Join>
KOKKOS_FORCEINLINE_FUNCTION T fold(const Lanes<T, N>& lanes, const Join& join) {
  if constexpr (N % 2 == 0) {
    struct Halves {
      Lanes<T, N / 2> lower, upper;
    };
    const auto halves = __builtin_bit_cast(Halves, lanes);
    return simd::fold(join(halves.lower, halves.upper), join);
  } else {
    Lanes<T, 1> total{{lanes[0]}};
    for (int i = 1; i < N; ++i) total = join(total, Lanes<T, 1>{{lanes[i]}});
    return total[0];
  }
}

// The two kinds of join for fold.
template <class F>
struct ByChunk {
  F f;
  template <class L>
  KOKKOS_FORCEINLINE_FUNCTION L operator()(const L& a, const L& b) const {
    return simd::map<L>(f, a, b);
  }
};
template <class F>
struct ByLane {
  F f;
  template <class L>
  KOKKOS_FORCEINLINE_FUNCTION L operator()(const L& a, const L& b) const {
    return simd::map_lanes<L>(f, a, b);
  }
};

}  // namespace Kokkos::detail::simd
