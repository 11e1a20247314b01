// Tells whether the two sides of a copy share memory. Parts of one array often interleave without
// doing so, as two columns do, so the ranges of their addresses do not settle it.
#include "copy/plan.hpp"

#include <algorithm>
#include <cstdint>
#include <functional>
#include <vector>

namespace Kokkos::detail {
namespace {

// From the first byte of the innermost `axes` loops to just after their last.
std::size_t reach_of(const Walk& walk, std::size_t axes, std::size_t Axis::* step,
                     std::size_t element_bytes) {
  std::size_t reach = element_bytes;
  for (std::size_t a = 0; a < axes; ++a) reach += (walk.axis[a].count - 1) * walk.axis[a].*step;
  return reach;
}

// Whether two runs of the innermost `axes` loops, which start `apart` bytes from each other, touch
// a common byte. The start of the second falls between two iterations of the first's outermost
// loop, so only those two need to be compared with it.
bool meets_itself(const Walk& walk, std::size_t axes, std::size_t apart,
                  std::size_t element_bytes) {
  if (apart >= reach_of(walk, axes, &Axis::to_step, element_bytes)) return false;
  if (axes == 0) return true;
  const Axis& outer = walk.axis[axes - 1];
  if (outer.to_step < reach_of(walk, axes - 1, &Axis::to_step, element_bytes)) return true;
  const std::size_t rest = apart % outer.to_step;
  return meets_itself(walk, axes - 1, rest, element_bytes) ||
         (apart / outer.to_step + 1 < outer.count &&
          meets_itself(walk, axes - 1, outer.to_step - rest, element_bytes));
}

}  // namespace

bool has_equal_steps(const Walk& walk) {
  return std::all_of(walk.axis, walk.axis + walk.rank,
                     [](const Axis& axis) { return axis.to_step == axis.from_step; });
}

bool may_overlap(const Walk& walk, std::size_t element_bytes) {
  const auto to = reinterpret_cast<std::uintptr_t>(walk.to);
  const auto from = reinterpret_cast<std::uintptr_t>(walk.from);
  const std::size_t apart = to < from ? from - to : to - from;
  if (has_equal_steps(walk)) return meets_itself(walk, walk.rank, apart, element_bytes);
  return apart <
         reach_of(walk, walk.rank, to < from ? &Axis::to_step : &Axis::from_step, element_bytes);
}

bool overwrites_source(const Walk& walk) {
  std::vector<const char*> read(walk.size());
  for (std::size_t point = 0; point < read.size(); ++point)
    read[point] = walk.from + walk.locate(point).from;
  std::sort(read.begin(), read.end(), std::less<>());
  for (std::size_t point = 0; point < read.size(); ++point) {
    const Walk::Offsets at = walk.locate(point);
    const auto [first, last] =
        std::equal_range(read.begin(), read.end(), walk.to + at.to, std::less<>());
    const int own_reads = walk.to + at.to == walk.from + at.from ? 1 : 0;
    if (last - first > own_reads) return true;
  }
  return false;
}

}  // namespace Kokkos::detail
