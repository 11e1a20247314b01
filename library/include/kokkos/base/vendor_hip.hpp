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
#endif
#ifdef __HIP_DEVICE_COMPILE__
#define KOKKOSCTL_DEVICE_PASS
#endif

// A bound of 0 means "no bound". HIP has no way to say that, so it gets the hardware's limits.
#define KOKKOSCTL_KERNEL(MAX_THREADS, MIN_BLOCKS)                       \
  __global__ __launch_bounds__(((MAX_THREADS) > 0 ? (MAX_THREADS) : 1024), \
                               ((MIN_BLOCKS) > 0 ? (MIN_BLOCKS) : 1))

#define KOKKOSCTL_PARAMETER

namespace Kokkos::detail::vendor {

using Stream = hipStream_t;
using DeviceProperties = hipDeviceProp_t;

// The size of a kernel's parameters that every supported card takes.
inline constexpr std::size_t parameter_bytes = 4096;

#ifdef __HIP__

// 64 on CDNA and 32 on RDNA. One binary may hold both, so host code asks the device instead.
__device__ inline int warp_width() { return warpSize; }

// The lanes [first, first + count) of the calling wavefront. Its lanes run in lockstep, so only a
// ballot needs the mask.
using LaneMask = unsigned long long;
__device__ inline LaneMask lane_mask(int first, int count) {
  return (~0ULL >> (64 - count)) << first;
}
__device__ inline unsigned shuffle(LaneMask /*lanes*/, unsigned word, int from_lane) {
  return __shfl(word, from_lane);
}
__device__ inline LaneMask ballot(LaneMask lanes, bool vote) { return __ballot(vote) & lanes; }
__device__ inline LaneMask active_lanes() { return __ballot(1); }
__device__ inline void lane_barrier(LaneMask /*lanes*/) {
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, "wavefront");
  __builtin_amdgcn_wave_barrier();
  __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "wavefront");
}

// Prints the message and stops the kernel, so that the next call on the host reports a fault.
[[noreturn]] __device__ inline void trap(const char* message) {
  printf("%s\n", message);
  __builtin_trap();
}

#endif

}  // namespace Kokkos::detail::vendor
