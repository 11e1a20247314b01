// The loops of plain.hpp as CUDA or HIP kernels. A shape's name gives the threads of a block, then
// the elements that each thread takes.
#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "harness/case.hpp"
#include "plain/gpu_runtime.hpp"

#define PLAIN_FUNCTION __host__ __device__
#define PLAIN_LAMBDA [=] __host__ __device__

namespace bench::plain {
namespace gpu {

inline constexpr int block_threads = 256;

inline int blocks_for(int n, int per_block) { return (n + per_block - 1) / per_block; }

inline std::string shape_name(int threads, int per_thread) {
  return std::to_string(threads) + "x" + std::to_string(per_thread);
}

template <int PerThread, class Body>
__global__ void for_each_kernel(int n, Body body) {
  const int first = static_cast<int>(blockIdx.x * block_threads * PerThread + threadIdx.x);
#pragma unroll
  for (int k = 0; k < PerThread; ++k) {
    if (const int i = first + k * block_threads; i < n) body(i);
  }
}

template <int PerThread, class Body>
Kernel for_each(int n, Body body) {
  const int blocks = blocks_for(n, block_threads * PerThread);
  return {[=] { for_each_kernel<PerThread><<<blocks, block_threads>>>(n, body); },
          shape_name(block_threads, PerThread)};
}

// Each thread walks Depth points along the slowest dimension.
template <int Rank, int Depth, class Body>
__global__ void interior_kernel(int side, Body body) {
  const int x = static_cast<int>(1 + blockIdx.x * blockDim.x + threadIdx.x);
  const int y = static_cast<int>(blockIdx.y * blockDim.y + threadIdx.y);
  if (x >= side - 1 || (Rank == 3 && y >= side - 2)) return;
  const int first = 1 + Depth * (Rank == 2 ? y : static_cast<int>(blockIdx.z));
  const int base = Rank == 2 ? x : x + (1 + y) * side;
  const int step = Rank == 2 ? side : side * side;
#pragma unroll
  for (int d = 0; d < Depth; ++d) {
    if (const int slowest = first + d; slowest < side - 1) body(base + slowest * step);
  }
}

template <int Rank, int Depth, class Body>
Kernel interior(int side, int width, int height, Body body) {
  const int inner = side - 2;
  const dim3 block(width, height);
  const dim3 grid(blocks_for(inner, width), blocks_for(inner, Rank == 2 ? height * Depth : height),
                  Rank == 2 ? 1 : blocks_for(inner, Depth));
  return {[=] { interior_kernel<Rank, Depth><<<grid, block>>>(side, body); },
          std::to_string(width) + "x" + shape_name(height, Depth)};
}

// Leaves one sum for each block. Whole tiles have no bounds checks, so that all of a thread's loads
// are in flight together.
template <int PerThread, class T, class Term>
__global__ void sum_kernel(int n, Term term, T* block_sums) {
  constexpr std::int64_t tile = std::int64_t{block_threads} * PerThread;
  const int thread = static_cast<int>(threadIdx.x);
  T total = 0;
  std::int64_t start = blockIdx.x * tile;
  for (; start + tile <= n; start += gridDim.x * tile) {
    const int first = static_cast<int>(start) + thread;
    T terms[PerThread];
#pragma unroll
    for (int k = 0; k < PerThread; ++k) terms[k] = term(first + k * block_threads);
#pragma unroll
    for (int k = 0; k < PerThread; ++k) total += terms[k];
  }
  for (std::int64_t i = start + thread; i < n; i += block_threads) {
    total += term(static_cast<int>(i));
  }

  __shared__ T totals[block_threads];
  totals[thread] = total;
  for (int half = block_threads / 2; half > 0; half /= 2) {
    __syncthreads();
    if (thread < half) totals[thread] += totals[thread + half];
  }
  if (thread == 0) block_sums[blockIdx.x] = totals[0];
}

template <class T>
struct Element {
  const T* values;
  __device__ T operator()(int i) const { return values[i]; }
};

// A second launch adds up the blocks' sums and writes straight to the host, which saves a copy.
template <int PerThread, class T, class Term>
Kernel sum(int n, int blocks_per_processor, Term term, const std::shared_ptr<T>& result) {
  const int blocks = std::min(blocks_for(n, block_threads * PerThread),
                              blocks_per_processor * device_properties().multiProcessorCount);
  const auto block_sums = device_array<T>(blocks);
  const auto total = pinned_value<T>();
  const auto run = [=] {
    sum_kernel<PerThread><<<blocks, block_threads>>>(n, term, block_sums.get());
    sum_kernel<4><<<1, block_threads>>>(blocks, Element<T>{block_sums.get()}, total.get());
    require(PLAIN_GPU(StreamSynchronize)(nullptr));
    *result = *total;
  };
  return {run, shape_name(block_threads, PerThread) + " in " + std::to_string(blocks) + " blocks"};
}

template <class T>
struct Count {
  const int* places;
  T* counts;
  __device__ void operator()(int i) const { atomicAdd(counts + places[i], T{1}); }
};

}  // namespace gpu

template <class Body>
void for_each(int n, Body body) {
  gpu::for_each<1>(n, body).run();
}

template <class T, class Term>
T sum(int n, Term term) {
  const auto result = std::make_shared<T>();
  gpu::sum<1>(n, 8, term, result).run();
  return *result;
}

template <class Body>
std::vector<Kernel> for_each_kernels(int n, Body body) {
  return {gpu::for_each<1>(n, body), gpu::for_each<2>(n, body), gpu::for_each<4>(n, body),
          gpu::for_each<8>(n, body)};
}

template <class T, class Term>
std::vector<Kernel> sum_kernels(int n, Term term, const std::shared_ptr<T>& result) {
  std::vector<Kernel> kernels;
  for (const int blocks_per_processor : {8, 40}) {
    kernels.push_back(gpu::sum<4>(n, blocks_per_processor, term, result));
    kernels.push_back(gpu::sum<8>(n, blocks_per_processor, term, result));
    kernels.push_back(gpu::sum<16>(n, blocks_per_processor, term, result));
  }
  return kernels;
}

template <int Rank, class Body>
std::vector<Kernel> interior_kernels(int side, Body body) {
  return {gpu::interior<Rank, 1>(side, 64, 4, body),  gpu::interior<Rank, 4>(side, 64, 4, body),
          gpu::interior<Rank, 4>(side, 256, 1, body), gpu::interior<Rank, 4>(side, 512, 1, body),
          gpu::interior<Rank, 8>(side, 128, 2, body), gpu::interior<Rank, 8>(side, 256, 1, body)};
}

template <class T>
std::vector<Kernel> count_kernels(int n, const int* places, T* counts) {
  return for_each_kernels(n, gpu::Count<T>{places, counts});
}

}  // namespace bench::plain
