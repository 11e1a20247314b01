// How large a suite's arrays are: well beyond the cache, within a share of the memory.
#pragma once

#include <cstdint>
#include <vector>

namespace bench {

inline constexpr std::uint64_t mebibyte = std::uint64_t{1} << 20;
inline constexpr std::uint64_t least_memory_bytes = mebibyte;
inline constexpr std::uint64_t least_array_bytes = mebibyte / 32;
// 2^31 floats, less room for the last block of a launch to overshoot.
inline constexpr std::uint64_t most_array_bytes = 8000 * mebibyte;
inline constexpr int sweep_steps = 8;

// The memory that the arrays live in, and the last cache in front of it.
struct Memory {
  std::uint64_t cache_bytes = 0;
  std::uint64_t usable_bytes = 0;
  bool on_gpu = false;
};

// The size of each of `arrays` equal arrays. It never holds more floats than an int can count.
std::uint64_t array_bytes(const Memory& memory, int arrays, bool quick);

// `sweep_steps` sizes, from the least up to `largest`. Each but the last is four times the one
// before, so that machines can be compared at them; if that would reach `largest`, the ratio is
// less.
std::vector<std::uint64_t> sweep_sizes(std::uint64_t largest);

// The side of the largest square, cube or other grid of `rank` equal axes and at most `points`
// points. Unless it is small, its rows of doubles are whole cache lines.
int grid_side(std::uint64_t points, int rank);

}  // namespace bench
