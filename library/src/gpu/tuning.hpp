// The numbers that the GPU engine's speed depends on. The times beside them are microseconds on an
// H200, for 2^27 elements. Other cards use the same numbers.
#pragma once

#include <array>
#include <chrono>
#include <cstddef>

namespace Kokkos::detail::gpu::tuning {

// A light kernel has registers enough for a processor to run all the threads that it can hold. A
// heavy one leaves room for less than half of them.
inline constexpr int light_registers = 32;
inline constexpr int heavy_registers = 64;

// A tile's shape: its threads, how many of them lie along the fastest dimension of a box, and the
// points that each thread takes along the last.
struct TileShape {
  int threads, widest_row, depth;
};

// A light kernel is bound by memory, and needs several points for each thread.
// Copy of doubles at depth 1, 4, 8: 579, 542, 535. Triad: 760, 739, 743.
// 5-point stencil at 256 x 4, 128 x 4, 256 x 8: 512, 532, 530.
// 7-point stencil at 256 x 4, 256 x 8, 128 x 8: 716, 701, 684. Narrower rows slow a plain sweep.
constexpr TileShape light_shape(std::size_t rank) {
  return rank <= 2 ? TileShape{256, 256, 4} : TileShape{256, 128, 8};
}

// Other kernels gain more if neighbouring points run at the same time, and so share the cache.
// LAMMPS's Lennard-Jones force on 2 million atoms at depth 1, 2, 4: 920, 1000, 1160.
// CloverLeaf's PdV on 1920^2 cells at 128 x 1, 128 x 2, 256 x 4: 116, 113, 123.
constexpr TileShape first_shape(std::size_t rank, int registers) {
  if (registers <= light_registers) return light_shape(rank);
  if (registers > heavy_registers) return {128, 128, 1};
  return rank == 1 ? TileShape{256, 256, 1} : TileShape{128, 128, 2};
}

// The shapes that a parallel_for is also timed with, as the program runs. They come from kernels of
// LAMMPS, CloverLeaf, euler2d, LULESH and our benchmarks, and from plain CUDA stencils. The lists
// are short as a wrong shape may take twice as long, and each gets at least one launch.
constexpr std::array<TileShape, 4> challengers(std::size_t rank, int registers) {
  const bool light = registers <= light_registers;
  if (rank == 1 && light) return {{{256, 0, 1}, {1024, 0, 1}, {512, 0, 2}, {256, 0, 8}}};
  if (rank == 1) return {{{64, 0, 1}, {256, 0, 1}, {512, 0, 1}, {256, 0, 2}}};
  if (light) return {{{256, 64, 2}, {128, 32, 4}, {256, 256, 4}, {256, 64, 4}}};
  return {{{128, 32, 1}, {128, 128, 2}, {256, 64, 2}, {128, 32, 4}}};
}

// A round is as many blocks as the GPU runs at once. The last one may be nearly empty, so threads
// take more points each only if this many rounds remain.
inline constexpr int least_rounds = 4;

// Dot product at depth 4, 8, 32: 493, 489, 496. Over a cube at depth 8, 16, a sum: 253, 252, and
// a maximum of quotients: 934, 911.
// More blocks than are resident gain nothing.
constexpr TileShape reduce_shape(std::size_t rank, int registers) {
  return {registers > heavy_registers ? 128 : 256, light_shape(rank).widest_row,
          rank <= 2 ? 8 : 16};
}

// A short reduction is one block. With a light body, fewer warps to join outweigh more points for
// each thread. A sum of 1,024 doubles on an H100, with 128, 256, 1024 threads: 10.2, 10.3, 11.9.
inline constexpr int lone_block_threads = 256;

// How long the host watches for a reduction's result before it asks the driver.
inline constexpr std::chrono::microseconds longest_poll{1000};

// Scan of ints at 32, 64, 128 bytes: 750, 474, 377. With 128 or 512 threads: 400, 405.
inline constexpr int scan_threads = 256;
inline constexpr std::size_t scan_bytes_per_thread = 128;

// With 64, 128, 256 threads, a dense matrix-vector product: 349, 372, 323. A sparse one: 514, 571,
// 646. The size does not depend on the league: programs call team_size_recommended() on one
// policy, and expect Kokkos::AUTO to give that size in another. 64 would leave the GPU half idle
// when teams are few.
inline constexpr int team_threads = 128;

}  // namespace Kokkos::detail::gpu::tuning
