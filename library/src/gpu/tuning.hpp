// The numbers that the GPU engine's speed depends on. The times beside them are microseconds on an
// H200, for 2^27 elements. Other cards use the same numbers.
#pragma once

#include <chrono>
#include <cstddef>

namespace Kokkos::detail::gpu::tuning {

inline constexpr int loop_threads = 256;

// A kernel with more registers than this gets blocks of half the size, and one point per thread.
inline constexpr int heavy_registers = 64;

// A tile's shape in a parallel_for: its threads along the fastest dimension, and the points that
// each thread takes along the slowest.
struct TileShape {
  int widest_row, depth;
};

// Copy of doubles at depth 1, 4, 8: 579, 542, 535. Triad: 760, 739, 743.
// 5-point stencil at 256 x 4, 128 x 4, 256 x 8: 512, 532, 530.
// 7-point stencil at 256 x 4, 256 x 8, 128 x 8: 716, 701, 684. Narrower rows slow a plain sweep.
constexpr TileShape tile_shape(std::size_t rank) {
  return rank <= 2 ? TileShape{256, 4} : TileShape{128, 8};
}

// A round is as many blocks as the GPU runs at once. The last one may be nearly empty, so threads
// take more points each only if this many rounds remain.
inline constexpr int least_rounds = 4;

// Dot product at depth 4, 8, 32: 493, 489, 496. More blocks than are resident gain nothing.
inline constexpr int reduce_depth = 8;

// A short reduction is one block. With a light body, fewer warps to join outweigh more points for
// each thread. A sum of 1,024 doubles on an H100, with 128, 256, 1024 threads: 10.2, 10.3, 11.9.
inline constexpr int light_registers = 32;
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
