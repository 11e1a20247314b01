// A GPU thread's indices, its block's barriers and its block's shared memory. CUDA and HIP spell
// these alike, so vendor_cuda.hpp and vendor_hip.hpp both take them from here.
#pragma once

#include <cstddef>

namespace Kokkos::detail::vendor {

// The engine's grids are a row of blocks, and its blocks are rows of threads. Only a team's has
// more than one row.
__device__ inline unsigned thread_in_one_row() { return threadIdx.x; }
__device__ inline unsigned thread_in_rows() { return threadIdx.y * blockDim.x + threadIdx.x; }
__device__ inline unsigned threads_in_rows() { return blockDim.x * blockDim.y; }
__device__ inline unsigned block_number() { return blockIdx.x; }
__device__ inline unsigned block_count() { return gridDim.x; }

// A block that was launched as rows of `width` threads.
struct Rows {
  __device__ explicit Rows(unsigned /*width*/) {}

  __device__ unsigned column() const { return threadIdx.x; }
  __device__ unsigned row() const { return threadIdx.y; }
  __device__ unsigned width() const { return blockDim.x; }
  __device__ unsigned height() const { return blockDim.y; }
};

// The thread's number in a block or a grid of any shape, such as those of a program's own kernel.
__device__ inline unsigned thread_in_block() {
  return threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z);
}
__device__ inline unsigned thread_in_grid() {
  const unsigned block = blockIdx.x + gridDim.x * (blockIdx.y + gridDim.y * blockIdx.z);
  return threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * (threadIdx.z + blockDim.z * block));
}

__device__ inline unsigned long long clock_ticks() { return clock64(); }

__device__ inline void block_barrier() { __syncthreads(); }

// A barrier that also tells whether any thread voted true.
__device__ inline bool block_any(bool vote) { return __syncthreads_or(vote) != 0; }

template <std::size_t Bytes, std::size_t Alignment>
struct alignas(Alignment) SharedBytes {
  char bytes[Bytes];
};

// The shared memory whose size the launch gave.
__device__ inline char* dynamic_shared_memory() {
  extern __shared__ SharedBytes<64, 64> kokkosctl_dynamic_memory[];
  return reinterpret_cast<char*>(kokkosctl_dynamic_memory);
}

// Shared memory of a fixed size. All callers with the same arguments get the same.
template <std::size_t Bytes, std::size_t Alignment>
__device__ void* static_shared_memory() {
  __shared__ SharedBytes<Bytes, Alignment> memory;
  return &memory;
}

}  // namespace Kokkos::detail::vendor
