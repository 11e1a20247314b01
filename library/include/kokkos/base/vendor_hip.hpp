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
#include <kokkos/base/vendor_atomics_hip.hpp>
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

#define KOKKOSCTL_PARAMETER(TYPE) const TYPE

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

// A grid has fewer than 2^32 threads, so a block may have to take several tiles.
inline constexpr bool grid_holds_all_tiles = false;

// The threads in a block that a loop's kernel is compiled for, if its policy names no bound. A
// kernel for 1024 gets 128 registers a thread, and one for 256 gets all that a thread can have.
inline constexpr unsigned loop_bound = 256;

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

// Clang needs no help to see that an address is in shared memory.
__device__ inline void* known_as_shared(void* address) { return address; }

// A kernel starts only when the one before it has ended.
__device__ inline void await_earlier_kernel() {}

// Prints the message and stops the kernel, so that the next call on the host reports a fault.
[[noreturn]] __device__ inline void trap(const char* message) {
  printf("%s\n", message);
  __builtin_trap();
}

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
