// The sizing rules.
#include "harness/sizing.hpp"

#include <algorithm>
#include <cmath>

namespace bench {
namespace {

constexpr std::uint64_t cache_multiple = 4;
constexpr std::uint64_t quick_divisor = 4;

// These floors make a kernel last far longer than its launch, and cover caches that are not
// reported, such as the 256 MB behind the L2 of an MI300.
constexpr std::uint64_t least_on_host = 256 * mebibyte;
constexpr std::uint64_t least_on_gpu = 1024 * mebibyte;

// 2^31 floats, less room for the last block of a launch to overshoot.
constexpr std::uint64_t most = 8000 * mebibyte;

constexpr int doubles_per_line = 16;

}  // namespace

std::uint64_t array_bytes(const Memory& memory, int arrays, bool quick) {
  const std::uint64_t beyond_cache = cache_multiple * std::min(memory.cache_bytes, most);
  const std::uint64_t wanted = std::max(beyond_cache, memory.on_gpu ? least_on_gpu : least_on_host);
  const std::uint64_t share = memory.usable_bytes / 2 / arrays;
  return std::min({quick ? wanted / quick_divisor : wanted, share, most});
}

int grid_side(std::uint64_t points, int rank) {
  // Counting up avoids a root, which may round an exact cube down.
  int side = 0;
  while (std::pow(side + doubles_per_line, rank) <= static_cast<double>(points)) {
    side += doubles_per_line;
  }
  return side;
}

}  // namespace bench
