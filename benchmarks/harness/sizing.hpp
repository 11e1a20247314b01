// How large a suite's arrays are: well beyond the cache, within a share of the memory.
#pragma once

#include <cstdint>

namespace bench {

inline constexpr std::uint64_t mebibyte = std::uint64_t{1} << 20;
inline constexpr std::uint64_t least_memory_bytes = mebibyte;

// The memory that the arrays live in, and the last cache in front of it.
struct Memory {
  std::uint64_t cache_bytes = 0;
  std::uint64_t usable_bytes = 0;
  bool on_gpu = false;
};

// The size of each of `arrays` equal arrays. It never holds more floats than an int can count.
std::uint64_t array_bytes(const Memory& memory, int arrays, bool quick);

// The side of the largest square (rank 2) or cube (rank 3) of at most `points` points whose rows
// of doubles are whole cache lines.
int grid_side(std::uint64_t points, int rank);

}  // namespace bench
