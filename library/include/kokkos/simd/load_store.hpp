// The loads and stores of the 5.x API. Given a pointer, the `partial` forms have no end to stop at,
// so they equal the `unchecked` ones.
#pragma once

#include <kokkos/simd/value.hpp>

#include <type_traits>

namespace Kokkos::detail::simd {

// The type that a program asked for, if it did.
template <class Asked, class Default>
using AskedOr = std::conditional_t<std::is_void_v<Asked>, Default, Asked>;

}  // namespace Kokkos::detail::simd

namespace Kokkos::Experimental {

// LOAD(from [, mask]) reads consecutive numbers, and STORE(values, to [, mask]) writes them.
// Neither touches the memory of a false lane.
#define KOKKOSCTL_LOAD_AND_STORE(LOAD, STORE)                                               \
  template <class V = void, class U, class... Flags>                                        \
  KOKKOS_FORCEINLINE_FUNCTION auto LOAD(const U* from, simd_flags<Flags...> = {}) {         \
    return detail::simd::AskedOr<V, simd<U>>(from);                                         \
  }                                                                                         \
  template <class V = void, class U, class M, class Abi, class... Flags>                    \
  KOKKOS_FORCEINLINE_FUNCTION auto LOAD(const U* from, const basic_simd_mask<M, Abi>& mask, \
                                        simd_flags<Flags...> = {}) {                        \
    return detail::simd::AskedOr<V, basic_simd<U, Abi>>(from, mask);                        \
  }                                                                                         \
  template <class T, class Abi, class U, class... Flags>                                    \
  KOKKOS_FORCEINLINE_FUNCTION void STORE(const basic_simd<T, Abi>& values, U* to,           \
                                         simd_flags<Flags...> = {}) {                       \
    values.copy_to(to);                                                                     \
  }                                                                                         \
  template <class T, class Abi, class U, class M, class... Flags>                           \
  KOKKOS_FORCEINLINE_FUNCTION void STORE(const basic_simd<T, Abi>& values, U* to,           \
                                         const basic_simd_mask<M, Abi>& mask,               \
                                         simd_flags<Flags...> = {}) {                       \
    detail::simd::store(detail::simd::convert<U>(values.impl_lanes()), to,                  \
                        basic_simd_mask<U, Abi>(mask).impl_lanes());                        \
  }
KOKKOSCTL_LOAD_AND_STORE(simd_unchecked_load, simd_unchecked_store)
KOKKOSCTL_LOAD_AND_STORE(simd_partial_load, simd_partial_store)
#undef KOKKOSCTL_LOAD_AND_STORE

}  // namespace Kokkos::Experimental
