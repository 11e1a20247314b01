// Everything that device code needs from CUDA, under the names that vendor_hip.hpp shares.
// A plain host compiler sees the same types, without the device functions.
#pragma once

#include <cuda_runtime.h>

#include <cstddef>

#define KOKKOSCTL_GPU

#ifdef __CUDACC__
#define KOKKOSCTL_GPU_COMPILER
#include <kokkos/base/vendor_block.hpp>
#endif
#ifdef __CUDA_ARCH__
#define KOKKOSCTL_DEVICE_PASS
#endif
#ifdef __NVCC__
#define KOKKOS_COMPILER_NVCC (__CUDACC_VER_MAJOR__ * 100 + __CUDACC_VER_MINOR__ * 10)
#endif

// A bound of 0 means "no bound".
#define KOKKOSCTL_KERNEL(MAX_THREADS, MIN_BLOCKS) \
  __global__ __launch_bounds__(MAX_THREADS, MIN_BLOCKS)

// Lets a kernel take the address of its parameter without copying it to each thread's stack.
#if defined(__NVCC__) && (!defined(__CUDA_ARCH__) || __CUDA_ARCH__ >= 700)
#define KOKKOSCTL_PARAMETER(TYPE) __grid_constant__ const TYPE
#else
#define KOKKOSCTL_PARAMETER(TYPE) const TYPE
#endif

// True for a `[] __device__` lambda, whose signature nvcc hides from host code.
#if defined(__NVCC__) && defined(__CUDACC_EXTENDED_LAMBDA__)
#define KOKKOSCTL_IS_OPAQUE_LAMBDA(TYPE) __nv_is_extended_device_lambda_closure_type(TYPE)
#endif

#ifdef __NVCC__
// What assert calls in a kernel. <cassert> would declare it only without NDEBUG.
extern "C" __host__ __device__ void __assert_fail(const char*, const char*, unsigned,
                                                  const char*) noexcept;
#endif

namespace Kokkos::detail::vendor {

using Status = cudaError_t;
using Stream = cudaStream_t;
using Event = cudaEvent_t;
using Graph = cudaGraph_t;
using GraphNode = cudaGraphNode_t;
using ExecutableGraph = cudaGraphExec_t;
using DeviceProperties = cudaDeviceProp;

// The size of a kernel's parameters that every supported card and driver takes. CUDA 13 has dropped
// the cards that were limited to 4 KiB.
inline constexpr std::size_t parameter_bytes = CUDART_VERSION >= 13000 ? 32764 : 4096;

// Whether a grid may have 2^31 - 1 blocks of any size.
inline constexpr bool grid_holds_all_tiles = true;

// The launch bound of a loop whose policy names none. Without one, a kernel takes the registers
// that it needs, and the driver says how large a block they allow.
inline constexpr unsigned loop_bound = 0;

// What the lock table needs to reach each module on each GPU. A failed write leaves no error
// behind.
inline int current_device() {
  int device = 0;
  return cudaGetDevice(&device) == cudaSuccess ? device : 0;
}
inline bool select_device(int device) { return cudaSetDevice(device) == cudaSuccess; }
inline bool write_device_pointer(const void* symbol, void* value) {
  const bool written = cudaMemcpyToSymbol(symbol, static_cast<const void*>(&value), sizeof value, 0,
                                          cudaMemcpyHostToDevice) == cudaSuccess &&
                       cudaStreamSynchronize(nullptr) == cudaSuccess;
  if (!written) static_cast<void>(cudaGetLastError());
  return written;
}

#ifdef __CUDACC__

__device__ constexpr int warp_width() { return 32; }

// The lanes [first, first + count) of the calling warp. They all make each call that names them.
using LaneMask = unsigned;
__device__ inline LaneMask lane_mask(int first, int count) {
  return (0xffffffffU >> (warp_width() - count)) << first;
}
__device__ inline unsigned shuffle(LaneMask lanes, unsigned word, int from_lane) {
  return __shfl_sync(lanes, word, from_lane);
}
__device__ inline LaneMask ballot(LaneMask lanes, bool vote) { return __ballot_sync(lanes, vote); }
__device__ inline LaneMask active_lanes() { return __activemask(); }
__device__ inline void lane_barrier(LaneMask lanes) { __syncwarp(lanes); }

// The same address, which must be in shared memory. nvcc otherwise loses track of that in a long
// kernel, and uses instructions that are slower and need more registers.
__device__ inline void* known_as_shared(void* address) {
  auto offset = static_cast<unsigned>(__cvta_generic_to_shared(address));
  asm("" : "+r"(offset));  // or the two conversions cancel
  return __cvta_shared_to_generic(offset);
}

// From Hopper on, a kernel's blocks can be set up while the kernel before it still runs. Such a
// kernel calls this before it touches memory, which also lets the next one be set up.
__device__ inline void await_earlier_kernel() {
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 900
  asm volatile("griddepcontrol.wait;" ::: "memory");
  asm volatile("griddepcontrol.launch_dependents;");
#endif
}

// Prints the message and stops the kernel, so that the next call on the host reports a fault.
[[noreturn]] __device__ inline void trap(const char* message) {
  __assert_fail(message, "Kokkos::abort", 0, "kernel");
  __trap();
  __builtin_unreachable();
}

// Relaxed atomics among the threads of one GPU. Loads and stores take words of any size, the rest
// words of 4 or 8 bytes; fetch_add also takes float and double. The empty asm statements order the
// access against others to the same object under its real type.
template <class W>
__device__ W load(const W* at) {
  asm volatile("" ::: "memory");
  const W value = *static_cast<const volatile W*>(at);
  asm volatile("" ::: "memory");
  return value;
}
template <class W>
__device__ void store(W* at, W value) {
  asm volatile("" ::: "memory");
  *static_cast<volatile W*>(at) = value;
  asm volatile("" ::: "memory");
}
template <class W>
__device__ W compare_exchange(W* at, W expected, W desired) {
  return atomicCAS(at, expected, desired);
}
#define KOKKOSCTL_ATOMIC(NAME, INTRINSIC) \
  template <class W>                      \
  __device__ W NAME(W* at, W value) {     \
    return INTRINSIC(at, value);          \
  }
KOKKOSCTL_ATOMIC(exchange, atomicExch)
KOKKOSCTL_ATOMIC(fetch_add, atomicAdd)
KOKKOSCTL_ATOMIC(fetch_and, atomicAnd)
KOKKOSCTL_ATOMIC(fetch_or, atomicOr)
KOKKOSCTL_ATOMIC(fetch_xor, atomicXor)
KOKKOSCTL_ATOMIC(fetch_min, atomicMin)
KOKKOSCTL_ATOMIC(fetch_max, atomicMax)
#undef KOKKOSCTL_ATOMIC

// A load that is atomic only among the threads of a block, so that their cache can serve it. It may
// miss what other blocks have written since the caller's last fence.
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ < 700
#define KOKKOSCTL_IN_BLOCK ".volatile"
#else
#define KOKKOSCTL_IN_BLOCK ".relaxed.cta"
#endif
__device__ inline unsigned load_nearby(const unsigned* at) {
  unsigned value;
  asm volatile("ld" KOKKOSCTL_IN_BLOCK ".u32 %0, [%1];" : "=r"(value) : "l"(at) : "memory");
  return value;
}
__device__ inline unsigned long long load_nearby(const unsigned long long* at) {
  unsigned long long value;
  asm volatile("ld" KOKKOSCTL_IN_BLOCK ".u64 %0, [%1];" : "=l"(value) : "l"(at) : "memory");
  return value;
}
#undef KOKKOSCTL_IN_BLOCK

// Starts to bring a line of global memory into the cache.
__device__ inline void prefetch(const void* address) {
  asm volatile("prefetch.L2 [%0];" ::"l"(address));
}

__device__ inline void device_fence() { __threadfence(); }
__device__ inline void system_fence() { __threadfence_system(); }

// The value, with the optimiser told nothing of where it came from.
__device__ inline int opaque(int value) {
  asm("" : "+r"(value));
  return value;
}

__device__ inline int count_ones(unsigned long long x) { return __popcll(x); }
__device__ inline int leading_zeros(unsigned long long x) {
  return __clzll(static_cast<long long>(x));
}

__device__ inline float reciprocal_sqrt(float x) { return ::rsqrtf(x); }
__device__ inline double reciprocal_sqrt(double x) { return ::rsqrt(x); }

// IEEE binary16, as its bits. Narrowing rounds to the nearest, and ties to even.
__device__ inline float half_to_float(unsigned short bits) {
  float value;
  asm("cvt.f32.f16 %0, %1;" : "=f"(value) : "h"(bits));
  return value;
}
__device__ inline unsigned short float_to_half(float value) {
  unsigned short bits;
  asm("cvt.rn.f16.f32 %0, %1;" : "=h"(bits) : "f"(value));
  return bits;
}

#endif

}  // namespace Kokkos::detail::vendor
