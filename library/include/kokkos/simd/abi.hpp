// The width of the target's vector registers, and the tags that give a simd its number of lanes.
#pragma once

#include <kokkos/base/macros.hpp>

#include <cstddef>
#include <type_traits>

namespace Kokkos::detail::simd {

// register_bytes is for any number of lanes that a program asks for. native_bytes is for a program
// that leaves the choice to us, and as in Kokkos it gets one lane without AVX2 or NEON.
// nvcc has no vectors in device code, and a type must have one layout throughout a GPU build.
#if defined(KOKKOSCTL_GPU)
inline constexpr int register_bytes = 0, native_bytes = 0;
#elif defined(__AVX512F__)
inline constexpr int register_bytes = 64, native_bytes = 64;
#elif defined(__AVX2__)
inline constexpr int register_bytes = 32, native_bytes = 32;
#elif defined(__aarch64__) && defined(__ARM_NEON)
inline constexpr int register_bytes = 16, native_bytes = 16;
#else
inline constexpr int register_bytes = 16, native_bytes = 0;
#endif

template <class T>
inline constexpr int native_lanes = native_bytes == 0 ? 1 : native_bytes / int{sizeof(T)};

// The register's width is in the name, so that files built for different CPUs share no symbol.
template <int N, int RegisterBytes = register_bytes>
struct FixedSize {
  static_assert(N > 0, "A simd needs at least one lane.");
  static constexpr int size = N;
};

// The ABI of 4.x programs, and the only one whose lanes can be assigned to. Since 4.6 `x[i]` is a
// copy, and a program may rely on that. Every type has as many lanes as double, because 4.x
// programs mix native types in one expression.
template <int RegisterBytes = register_bytes>
struct Native {
  static constexpr int size = native_lanes<double>;
};

template <class Abi>
concept HasWritableLanes = std::is_same_v<Abi, Native<>>;

}  // namespace Kokkos::detail::simd

namespace Kokkos::Experimental {

namespace simd_abi {

struct scalar {
  static constexpr int size = 1;
};

template <int N>
using fixed_size = std::conditional_t<N == 1, scalar, detail::simd::FixedSize<N>>;

template <class>
using native = detail::simd::Native<>;

}  // namespace simd_abi

using simd_size_t = std::size_t;

template <class T, class Abi>
class basic_simd;
template <class T, class Abi>
class basic_simd_mask;

// N lanes of T, or as many as fill a register of the target CPU. On a GPU that is one.
template <class T, int N = 0>
using simd = basic_simd<T, simd_abi::fixed_size<N == 0 ? detail::simd::native_lanes<T> : N>>;
template <class T, int N = 0>
using simd_mask =
    basic_simd_mask<T, simd_abi::fixed_size<N == 0 ? detail::simd::native_lanes<T> : N>>;

template <class T>
using native_simd = basic_simd<T, simd_abi::native<T>>;
template <class T>
using native_simd_mask = basic_simd_mask<T, simd_abi::native<T>>;

// The flags change no instruction: an unaligned access to an aligned address costs nothing extra.
struct simd_alignment_vector_aligned {};
template <class... Flags>
struct simd_flags {};

using element_aligned_tag = simd_flags<>;
using vector_aligned_tag = simd_flags<simd_alignment_vector_aligned>;
inline constexpr element_aligned_tag simd_flag_default{};
inline constexpr vector_aligned_tag simd_flag_aligned{};

}  // namespace Kokkos::Experimental
