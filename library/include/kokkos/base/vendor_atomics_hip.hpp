// The atomic operations of vendor_hip.hpp, which are all built into Clang.
#pragma once

namespace Kokkos::detail::vendor {

// Relaxed atomics among the threads of one GPU. Loads and stores take words of any size, the rest
// words of 4 or 8 bytes; fetch_add also takes float and double.
template <class W>
__device__ W load(const W* at) {
  return __hip_atomic_load(at, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT);
}
template <class W>
__device__ void store(W* at, W value) {
  __hip_atomic_store(at, value, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT);
}
template <class W>
__device__ W compare_exchange(W* at, W expected, W desired) {
  __hip_atomic_compare_exchange_strong(at, &expected, desired, __ATOMIC_RELAXED, __ATOMIC_RELAXED,
                                       __HIP_MEMORY_SCOPE_AGENT);
  return expected;
}

// A load that is atomic only among the threads of a block, so that their cache can serve it. It may
// miss what other blocks have written since the caller's last fence.
template <class W>
__device__ W load_nearby(const W* at) {
  return __hip_atomic_load(at, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_WORKGROUP);
}

// HIPManagedSpace and HIPHostPinnedSpace are fine-grained, where some hardware atomics silently do
// nothing. A Clang that knows this attribute assumes by default that there is no such memory.
#if __has_cpp_attribute(clang::atomic)
#define KOKKOSCTL_IN_ANY_MEMORY [[clang::atomic(fine_grained_memory, remote_memory)]]
#else
#define KOKKOSCTL_IN_ANY_MEMORY
#endif
#define KOKKOSCTL_ATOMIC(NAME)                                                           \
  template <class W>                                                                     \
  __device__ W NAME(W* at, W value) {                                                    \
    KOKKOSCTL_IN_ANY_MEMORY {                                                            \
      return __hip_atomic_##NAME(at, value, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT); \
    }                                                                                    \
  }
KOKKOSCTL_ATOMIC(exchange)
KOKKOSCTL_ATOMIC(fetch_add)
KOKKOSCTL_ATOMIC(fetch_and)
KOKKOSCTL_ATOMIC(fetch_or)
KOKKOSCTL_ATOMIC(fetch_xor)
KOKKOSCTL_ATOMIC(fetch_min)
KOKKOSCTL_ATOMIC(fetch_max)
#undef KOKKOSCTL_ATOMIC
#undef KOKKOSCTL_IN_ANY_MEMORY

}  // namespace Kokkos::detail::vendor
