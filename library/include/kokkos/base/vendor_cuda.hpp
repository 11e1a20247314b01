// Everything that device code needs from CUDA, under the names that vendor_hip.hpp shares.
// A plain host compiler sees the same types, without the device functions.
#pragma once

#include <cuda_runtime.h>

#include <cstddef>

#define KOKKOSCTL_GPU

#ifdef __CUDACC__
#define KOKKOSCTL_GPU_COMPILER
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
#define KOKKOSCTL_PARAMETER __grid_constant__
#else
#define KOKKOSCTL_PARAMETER
#endif

// True for a `[] __device__` lambda, whose signature nvcc hides from host code.
#if defined(__NVCC__) && defined(__CUDACC_EXTENDED_LAMBDA__)
#define KOKKOSCTL_IS_OPAQUE_LAMBDA(TYPE) __nv_is_extended_device_lambda_closure_type(TYPE)
#endif

namespace Kokkos::detail::vendor {

using Stream = cudaStream_t;
using DeviceProperties = cudaDeviceProp;

// The size of a kernel's parameters that every supported card and driver takes.
inline constexpr std::size_t parameter_bytes = 4096;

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

// Prints the message and stops the kernel, so that the next call on the host reports a fault.
[[noreturn]] __device__ inline void trap(const char* message) {
  __assert_fail(message, "Kokkos::abort", 0, "kernel");
  __trap();
  __builtin_unreachable();
}

#endif

}  // namespace Kokkos::detail::vendor
