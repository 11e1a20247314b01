// What compiled code works out for a kernel and passes to it: who does which work, and where the
// results go.
#pragma once

#include <kokkos/policy/box.hpp>
#include <kokkos/policy/results.hpp>

#include <cstddef>
#include <cstdint>

namespace Kokkos::detail::gpu {

struct Grid {
  std::int64_t blocks = 1;
  int width = 1;  // of a block, in threads
  int height = 1;
  std::size_t shared_bytes = 0;
  bool starts_early = false;  // before the last kernel has ended; see vendor::await_earlier_kernel

  int threads() const { return width * height; }
};

// Whether each thread of a reduction keeps its value in memory, and not in registers.
template <class Ops>
inline constexpr bool lives_in_memory = Ops::is_array || sizeof(typename Ops::value_type) > 4096;

struct Reduction {
  const Results& results;
  bool lives_in_memory;
  bool needs_runs;
};

// Divides numbers below 2^31 with a multiplication and a shift (Granlund and Montgomery, 1994).
// A GPU has no instruction for integer division.
struct Divisor {
  static Divisor of(unsigned value);

  KOKKOS_FORCEINLINE_FUNCTION unsigned quotient(unsigned n) const {
    return (static_cast<unsigned>(std::uint64_t{n} * multiplier >> 32) + n) >> shift;
  }

  // Returns the remainder, and leaves the quotient in `n`.
  KOKKOS_FORCEINLINE_FUNCTION unsigned take_digit(unsigned& n) const {
    const unsigned whole = n;
    n = quotient(whole);
    return whole - n * value;
  }

  unsigned value, multiplier, shift;
};

struct TileAxis {
  std::int64_t begin, extent;
  Divisor threads, tiles;
};

// A loop nest cut into tiles, each of which is one block's work. A tile has a point for each of the
// block's threads, and `depth` such layers along the last dimension.
template <std::size_t Rank>
struct TilingOf {
  unsigned tile_count;
  unsigned depth;
  bool flipped;    // threads and tiles are numbered with the last axis fastest, not the first
  bool backwards;  // in a parallel_for of rank 1: the first block takes the last tile
  TileAxis axis[Rank];
};

// What compiled code fills in. A kernel declares its own rank, so a launch sends only those bytes.
using Tiling = TilingOf<max_rank>;

// A loop nest whose points are numbered with dimension 0 fastest. Each thread of the grid, in
// order, takes the next `length` of them.
struct Runs {
  Box box;
  std::int64_t points, length;
};

// A block is a team. Each of its rows is a thread, and each column a vector lane.
struct Teams {
  unsigned league_size;
  unsigned level0_bytes;  // at the start of the dynamic shared memory
  std::size_t level1_bytes;
  char* level1;        // one pool for each block
  unsigned lanes = 1;  // the block's width
};

// A range cut into tiles of `depth` indices for each thread, one tile for each block.
struct ScanTiling {
  std::int64_t begin, count;
  int depth;
};

// What the blocks of a reduction or scan share.
struct ReduceWorkspace {
  unsigned* ticket;  // hands out numbers from 0
  void* partials;    // where blocks leave values for each other

  // The threads' values if they live in memory, `slot_pitch` elements apart. If `slots` is null
  // they are in dynamic shared memory, from `slots_offset` on.
  void* slots;
  unsigned slots_offset;
  std::size_t slot_pitch;

  unsigned* finished;  // if not null, in pinned memory; a reduction sets it when all else is done
  void* results[max_results];  // the first is null if there are none
};

// A scan posts a value in pieces of this size, each in a 64-bit word with a mark of its own.
inline constexpr std::size_t posted_piece_bytes = 4;

}  // namespace Kokkos::detail::gpu
