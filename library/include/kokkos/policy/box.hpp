// The plain description of a loop nest, from which compiled code divides up the work.
#pragma once

#include <kokkos/runtime/allocation.hpp>

#include <cstddef>
#include <cstdint>
#include <limits>

namespace Kokkos::detail {

// Dimension 0 varies fastest, whichever of the functor's indices that is.
struct Box {
  std::int64_t begin[max_rank];
  std::int64_t end[max_rank];
};

// A RangePolicy or an MDRangePolicy, without its types.
struct Loop {
  InstanceRef where;
  std::size_t rank;
  Box box;
  std::int64_t tile[max_rank];  // 0 where the engine chooses
  bool tiles_reversed;          // tiles are visited with the last dimension fastest
  bool dynamic;
  std::int64_t
      chunk;  // the work that a dynamic schedule hands out at a time; 0 lets the engine choose
  bool flipped = false;  // the last dimension is the one that runs along memory; see LayoutSurvey
};

// The values that an integer type can hold, as far as they fit a bound.
struct IndexLimits {
  std::int64_t least, most;
};

template <class Integer>
inline constexpr IndexLimits limits_of{
    static_cast<std::int64_t>(std::numeric_limits<Integer>::min()),
    sizeof(Integer) >= 8 ? INT64_MAX
                         : static_cast<std::int64_t>(std::numeric_limits<Integer>::max())};

// Aborts unless begin <= end and both lie within the limits of the policy's index type.
void check_bounds_of(const char* policy, int dimension, std::int64_t begin, std::int64_t end,
                     IndexLimits limits);

// Aborts if an index of the loop would wrap on its way into the functor's parameter.
void check_indices_fit(const Loop& loop, IndexLimits parameter, Label kernel);

// Whether the program gave any.
bool has_tiles(const Loop& loop);

// The number of points. Aborts if that overflows.
std::int64_t volume_of(const Loop& loop);

}  // namespace Kokkos::detail
