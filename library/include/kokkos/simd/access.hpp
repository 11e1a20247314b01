// Moves lanes to and from memory. An address needs only its element's alignment, and the memory of
// a false lane is neither read nor written. Loads leave such a lane zero.
#pragma once

#include <kokkos/simd/instructions.hpp>
#include <kokkos/simd/lanes.hpp>

namespace Kokkos::detail::simd {

template <int N, class T>
KOKKOS_FORCEINLINE_FUNCTION Lanes<T, N> load(const T* from) {
  using L = Lanes<T, N>;
  L result;
  KOKKOSCTL_EACH_CHUNK(k, L) {
    if constexpr (L::width == 1) {
      result.chunks[k] = from[k];
    } else {
      typename L::Chunk chunk;
      __builtin_memcpy(&chunk, from + k * std::ptrdiff_t{L::width}, sizeof chunk);
      result.chunks[k] = chunk;
    }
  }
  return result;
}

template <class T, int N>
KOKKOS_FORCEINLINE_FUNCTION void store(const Lanes<T, N>& lanes, T* to) {
  using L = Lanes<T, N>;
  KOKKOSCTL_EACH_CHUNK(k, L) {
    const auto chunk = lanes.chunks[k];
    if constexpr (L::width == 1) {
      to[k] = chunk;
    } else {
      __builtin_memcpy(to + k * std::ptrdiff_t{L::width}, &chunk, sizeof chunk);
    }
  }
}

template <int N, class T>
KOKKOS_FORCEINLINE_FUNCTION Lanes<T, N> load(const T* from, const Truths<T, N>& mask) {
  using L = Lanes<T, N>;
  using Cpu = MaskInstructionsFor<L>;
  if constexpr (requires { &Cpu::load; }) {
    L result;
    KOKKOSCTL_EACH_CHUNK(k, L) {
      result.chunks[k] =
          typename L::Chunk(Cpu::load(from + k * std::ptrdiff_t{L::width}, mask.chunks[k]));
    }
    return result;
  } else {
    return simd::generate<L>([&](std::size_t i) { return mask[i] ? from[i] : T(); });
  }
}

template <class T, int N>
KOKKOS_FORCEINLINE_FUNCTION void store(const Lanes<T, N>& lanes, T* to, const Truths<T, N>& mask) {
  using L = Lanes<T, N>;
  using Cpu = MaskInstructionsFor<L>;
  if constexpr (requires { &Cpu::store; }) {
    KOKKOSCTL_EACH_CHUNK(k, L) {
      Cpu::store(typename Cpu::V(lanes.chunks[k]), to + k * std::ptrdiff_t{L::width},
                 mask.chunks[k]);
    }
  } else {
    for (int i = 0; i < N; ++i) {
      if (mask[i]) to[i] = lanes[i];
    }
  }
}

// The instructions take signed indices as wide as the element.
template <class Index, class T>
concept IndexFits =
    sizeof(T) == 8 || sizeof(Index) < sizeof(T) || std::is_same_v<Index, SignedLike<T>>;

template <class T, class Index, int N>
KOKKOS_FORCEINLINE_FUNCTION Lanes<T, N> gather(const T* base, const Lanes<Index, N>& indices,
                                               const Truths<T, N>& mask) {
  using L = Lanes<T, N>;
  using Cpu = MaskInstructionsFor<L>;
  if constexpr (IndexFits<Index, T> && requires { &Cpu::gather; }) {
    return simd::map<L>([base](auto index, auto m) { return Cpu::gather(base, index, m); },
                        simd::convert<SignedLike<T>>(indices), mask);
  } else {
    return simd::generate<L>([&](std::size_t i) { return mask[i] ? base[indices[i]] : T(); });
  }
}

// Where indices repeat, the highest lane wins.
template <class T, class Index, int N>
KOKKOS_FORCEINLINE_FUNCTION void scatter(const Lanes<T, N>& lanes, T* base,
                                         const Lanes<Index, N>& indices, const Truths<T, N>& mask) {
  using L = Lanes<T, N>;
  using Cpu = MaskInstructionsFor<L>;
  if constexpr (IndexFits<Index, T> && requires { &Cpu::scatter; }) {
    const auto wide = simd::convert<SignedLike<T>>(indices);
    KOKKOSCTL_EACH_CHUNK(k, L) {
      Cpu::scatter(typename Cpu::V(lanes.chunks[k]), base, wide.chunks[k], mask.chunks[k]);
    }
  } else {
    for (int i = 0; i < N; ++i) {
      if (mask[i]) base[indices[i]] = lanes[i];
    }
  }
}

}  // namespace Kokkos::detail::simd
