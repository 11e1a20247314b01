// The few instructions that vector extensions cannot express, for each chunk that has them. What
// is missing here is done lane by lane, so a new CPU works before it has an entry.
#pragma once

#include <kokkos/simd/lanes.hpp>

#if !defined(KOKKOSCTL_GPU) && defined(__AVX2__)
#include <immintrin.h>
#define KOKKOSCTL_SIMD_X86
#elif !defined(KOKKOSCTL_GPU) && defined(__aarch64__) && defined(__ARM_NEON)
#include <arm_neon.h>
#define KOKKOSCTL_SIMD_NEON
#endif

namespace Kokkos::detail::simd {

// sqrt, floor, ceil, trunc, round and fma. Compilers leave loops of these scalar, for the sake of
// errno and of floating-point exceptions.
template <class T, int Width>
struct RealInstructions {};

// any, and the masked load, store, gather and scatter. They only move bits, so lanes of one size
// share them. None touches the memory of a false lane, or faults on it.
template <std::size_t LaneBytes, int Width>
struct MaskInstructions {};

// clang-format off
#ifdef KOKKOSCTL_SIMD_X86

#ifdef __FMA__
#define KOKKOSCTL_X86_FMA(MM, P) static V fma(V x, V y, V z) { return MM##_fmadd_##P(x, y, z); }
#else
#define KOKKOSCTL_X86_FMA(MM, P)
#endif

#define KOKKOSCTL_AVX2(T, WIDTH, MM, P, INDEX)                                                 \
  template <>                                                                                  \
  struct RealInstructions<T, WIDTH> {                                                          \
    using V = Vector<T, WIDTH>;                                                                \
    static V sqrt(V x) { return MM##_sqrt_##P(x); }                                            \
    static V floor(V x) { return MM##_round_##P(x, _MM_FROUND_FLOOR); }                        \
    static V ceil(V x) { return MM##_round_##P(x, _MM_FROUND_CEIL); }                          \
    static V trunc(V x) { return MM##_round_##P(x, _MM_FROUND_TRUNC); }                        \
    static V round(V x) { return MM##_round_##P(x, _MM_FROUND_NEARBYINT); }                    \
    KOKKOSCTL_X86_FMA(MM, P)                                                                   \
  };                                                                                           \
  template <>                                                                                  \
  struct MaskInstructions<sizeof(T), WIDTH> {                                                  \
    using V = Vector<T, WIDTH>;                                                                \
    using I = Vector<SignedLike<T>, WIDTH>;                                                    \
    using Bits = Vector<long long, sizeof(V) / 8>;                                             \
    static bool any(I mask) { return MM##_movemask_##P(V(mask)) != 0; }                        \
    static V load(const void* at, I mask) {                                                    \
      return MM##_maskload_##P(static_cast<const T*>(at), Bits(mask));                         \
    }                                                                                          \
    static void store(V x, void* at, I mask) {                                                 \
      MM##_maskstore_##P(static_cast<T*>(at), Bits(mask), x);                                  \
    }                                                                                          \
    static V gather(const void* base, I index, I mask) {                                       \
      return MM##_mask_##INDEX##gather_##P(V{}, static_cast<const T*>(base), Bits(index),      \
                                           V(mask), sizeof(T));                                \
    }                                                                                          \
  };
KOKKOSCTL_AVX2(float, 4, _mm, ps, i32)
KOKKOSCTL_AVX2(float, 8, _mm256, ps, i32)
KOKKOSCTL_AVX2(double, 2, _mm, pd, i64)
KOKKOSCTL_AVX2(double, 4, _mm256, pd, i64)
#undef KOKKOSCTL_AVX2
#undef KOKKOSCTL_X86_FMA

#ifdef __AVX512F__
// The forms with a full mask are the same instructions. GCC 12 warns inside the plain ones.
#define KOKKOSCTL_AVX512(T, WIDTH, P, BITS)                                                    \
  template <>                                                                                  \
  struct RealInstructions<T, WIDTH> {                                                          \
    using V = Vector<T, WIDTH>;                                                                \
    static constexpr __mmask##WIDTH all = (1 << WIDTH) - 1;                                    \
    static V sqrt(V x) { return _mm512_maskz_sqrt_##P(all, x); }                               \
    static V floor(V x) { return _mm512_maskz_roundscale_##P(all, x, _MM_FROUND_FLOOR); }      \
    static V ceil(V x) { return _mm512_maskz_roundscale_##P(all, x, _MM_FROUND_CEIL); }        \
    static V trunc(V x) { return _mm512_maskz_roundscale_##P(all, x, _MM_FROUND_TRUNC); }      \
    static V round(V x) { return _mm512_maskz_roundscale_##P(all, x, _MM_FROUND_NEARBYINT); }  \
    static V fma(V x, V y, V z) { return _mm512_fmadd_##P(x, y, z); }                          \
  };                                                                                           \
  template <>                                                                                  \
  struct MaskInstructions<sizeof(T), WIDTH> {                                                  \
    using V = Vector<T, WIDTH>;                                                                \
    using I = Vector<SignedLike<T>, WIDTH>;                                                    \
    static __mmask##WIDTH bits(I mask) {                                                       \
      return _mm512_test_epi##BITS##_mask(__m512i(mask), __m512i(mask));                       \
    }                                                                                          \
    static bool any(I mask) { return bits(mask) != 0; }                                        \
    static V load(const void* at, I mask) { return _mm512_maskz_loadu_##P(bits(mask), at); }   \
    static void store(V x, void* at, I mask) { _mm512_mask_storeu_##P(at, bits(mask), x); }    \
    static V gather(const void* base, I index, I mask) {                                       \
      return _mm512_mask_i##BITS##gather_##P(V{}, bits(mask), __m512i(index), base, sizeof(T)); \
    }                                                                                          \
    static void scatter(V x, void* base, I index, I mask) {                                    \
      _mm512_mask_i##BITS##scatter_##P(base, bits(mask), __m512i(index), x, sizeof(T));        \
    }                                                                                          \
  };
KOKKOSCTL_AVX512(float, 16, ps, 32)
KOKKOSCTL_AVX512(double, 8, pd, 64)
#undef KOKKOSCTL_AVX512
#endif

#elif defined(KOKKOSCTL_SIMD_NEON)

#define KOKKOSCTL_NEON(T, WIDTH, F)                                                            \
  template <>                                                                                  \
  struct RealInstructions<T, WIDTH> {                                                          \
    using V = Vector<T, WIDTH>;                                                                \
    static V sqrt(V x) { return vsqrt##F(x); }                                                 \
    static V floor(V x) { return vrndm##F(x); }                                                \
    static V ceil(V x) { return vrndp##F(x); }                                                 \
    static V trunc(V x) { return vrnd##F(x); }                                                 \
    static V round(V x) { return vrndi##F(x); }                                                \
    static V fma(V x, V y, V z) { return vfma##F(z, x, y); }                                   \
  };
KOKKOSCTL_NEON(float, 2, _f32)
KOKKOSCTL_NEON(float, 4, q_f32)
KOKKOSCTL_NEON(double, 2, q_f64)
#undef KOKKOSCTL_NEON

#endif
// clang-format on

template <class L>
using RealInstructionsFor = RealInstructions<typename L::Element, L::width>;
template <class L>
using MaskInstructionsFor = MaskInstructions<sizeof(typename L::Element), L::width>;

}  // namespace Kokkos::detail::simd
