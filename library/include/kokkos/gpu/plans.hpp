// What compiled code works out for a kernel and passes to it: who does which work, and where the
// results go.
#pragma once

#include <kokkos/policy/box.hpp>
#include <kokkos/policy/results.hpp>

#include <cstddef>
#include <cstdint>

namespace Kokkos::detail::gpu {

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
// block's threads, and `depth` such layers along the slowest dimension.
template <std::size_t Rank>
struct TilingOf {
  unsigned tile_count;
  unsigned depth;
  TileAxis axis[Rank];  // the fastest first
};

// What compiled code fills in. A kernel declares its own rank, so a launch sends only those bytes.
using Tiling = TilingOf<max_rank>;

// A block is a team: threadIdx.x is the vector lane, and threadIdx.y the thread.
struct Teams {
  unsigned league_size;
  unsigned level0_bytes;  // at the start of the dynamic shared memory
  std::size_t level1_bytes;
  char* level1;  // one pool for each block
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

  // Each thread's copy of a run-time array, `slot_pitch` elements apart. If `slots` is null they
  // are in dynamic shared memory, from `slots_offset` on.
  void* slots;
  unsigned slots_offset;
  std::size_t slot_pitch;

  unsigned* finished;  // if not null, in pinned memory; a reduction sets it when all else is done
  void* results[max_results];  // the first is null if there are none
};

// A scan posts a value in pieces of this size, each in a 64-bit word with a mark of its own.
inline constexpr std::size_t posted_piece_bytes = 4;

}  // namespace Kokkos::detail::gpu
