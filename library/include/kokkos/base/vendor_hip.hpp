// Everything that device code needs from HIP, under the names that vendor_cuda.hpp shares.
// A plain host compiler sees the same types, without the device functions.
#pragma once

#ifdef __HIP__
#include <hip/hip_runtime.h>
#else
#include <hip/hip_runtime_api.h>
#endif

#include <cstddef>

#define KOKKOSCTL_GPU

#ifdef __HIP__
#define KOKKOSCTL_GPU_COMPILER
#include <kokkos/base/vendor_block.hpp>
#endif
#ifdef __HIP_DEVICE_COMPILE__
#define KOKKOSCTL_DEVICE_PASS
#endif

// A bound of 0 means "no bound". HIP has no way to say that, so it gets the hardware's limits. It
// reads the second as the wavefronts that an execution unit must hold.
#define KOKKOSCTL_KERNEL(MAX_THREADS, MIN_BLOCKS)                          \
  __global__ __launch_bounds__(((MAX_THREADS) > 0 ? (MAX_THREADS) : 1024), \
                               ((MIN_BLOCKS) > 0 ? (MIN_BLOCKS) : 1))

#define KOKKOSCTL_PARAMETER

namespace Kokkos::detail::vendor {

using Status = hipError_t;
using Stream = hipStream_t;
using Event = hipEvent_t;
using Graph = hipGraph_t;
using GraphNode = hipGraphNode_t;
using ExecutableGraph = hipGraphExec_t;
using DeviceProperties = hipDeviceProp_t;

// The size of a kernel's parameters that every supported card takes.
inline constexpr std::size_t parameter_bytes = 4096;

// What the lock table needs to reach each module on each GPU. A failed write leaves no error
// behind.
inline int current_device() {
  int device = 0;
  return hipGetDevice(&device) == hipSuccess ? device : 0;
}
inline bool select_device(int device) { return hipSetDevice(device) == hipSuccess; }
inline bool write_device_pointer(const void* symbol, void* value) {
  const bool written = hipMemcpyToSymbol(symbol, static_cast<const void*>(&value), sizeof value, 0,
                                         hipMemcpyHostToDevice) == hipSuccess &&
                       hipStreamSynchronize(nullptr) == hipSuccess;
  if (!written) static_cast<void>(hipGetLastError());
  return written;
}

#ifdef __HIP__

// 64 on CDNA and 32 on RDNA. One binary may hold both, so host code asks the device instead.
__device__ inline int warp_width() { return warpSize; }

// The lanes [first, first + count) of the calling wavefront. Its lanes run in lockstep, so only a
// ballot needs the mask.
using LaneMask = unsigned long long;
__device__ inline LaneMask lane_mask(int first, int count) {
  return (~0ULL >> (64 - count)) << first;
}
__device__ inline unsigned shuffle([[maybe_unused]] LaneMask lanes, unsigned word, int from_lane) {
  return __shfl(word, from_lane);
}
__device__ inline LaneMask ballot(LaneMask lanes, bool vote) { return __ballot(vote) & lanes; }
__device__ inline LaneMask active_lanes() { return ballot(~LaneMask{0}, true); }
__device__ inline void lane_barrier([[maybe_unused]] LaneMask lanes) {
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, "wavefront");
  __builtin_amdgcn_wave_barrier();
  __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "wavefront");
}

// Prints the message and stops the kernel, so that the next call on the host reports a fault.
[[noreturn]] __device__ inline void trap(const char* message) {
  printf("%s\n", message);
  __builtin_trap();
}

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

// The supported cards have no instruction for this.
__device__ inline void prefetch(const void* /*address*/) {}

__device__ inline void device_fence() { __threadfence(); }
__device__ inline void system_fence() { __threadfence_system(); }

// The value, with the optimiser told nothing of where it came from.
__device__ inline int opaque(int value) {
#ifdef __HIP_DEVICE_COMPILE__
  asm("" : "+v"(value));
#endif
  return value;
}

__device__ inline int count_ones(unsigned long long x) { return static_cast<int>(__popcll(x)); }
__device__ inline int leading_zeros(unsigned long long x) {
  return __clzll(static_cast<long long>(x));
}

__device__ inline float reciprocal_sqrt(float x) { return ::rsqrtf(x); }
__device__ inline double reciprocal_sqrt(double x) { return ::rsqrt(x); }

#ifdef __HIP_DEVICE_COMPILE__  // not every host has _Float16
// IEEE binary16, as its bits. Narrowing rounds to the nearest, and ties to even.
__device__ inline float half_to_float(unsigned short bits) {
  return static_cast<float>(__builtin_bit_cast(_Float16, bits));
}
__device__ inline unsigned short float_to_half(float value) {
  return __builtin_bit_cast(unsigned short, static_cast<_Float16>(value));
}
#endif

#endif

}  // namespace Kokkos::detail::vendor
