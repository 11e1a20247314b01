// Checks the bounds of loops.
#include <kokkos/base/error.hpp>
#include <kokkos/policy/box.hpp>

#include <algorithm>
#include <cinttypes>

namespace Kokkos::detail {

void check_bounds_of(const char* policy, int dimension, std::int64_t begin, std::int64_t end,
                     IndexLimits limits) {
  if (begin > end)
    abort_with("Kokkos::%s: in dimension %d the lower bound %" PRId64
               " is above the upper bound %" PRId64 ".",
               policy, dimension, begin, end);
  if (begin < limits.least || end > limits.most)
    abort_with("Kokkos::%s: in dimension %d the bounds %" PRId64 " and %" PRId64
               " do not fit the policy's IndexType. Use IndexType<std::int64_t>.",
               policy, dimension, begin, end);
}

void check_indices_fit(const Loop& loop, IndexLimits parameter, Label kernel) {
  for (std::size_t d = 0; d < loop.rank; ++d) {
    const std::int64_t begin = loop.box.begin[d];
    const std::int64_t end = loop.box.end[d];
    if (begin < end && (begin < parameter.least || end - 1 > parameter.most))
      abort_with("Kokkos: kernel \"%s\" runs over [%" PRId64 ", %" PRId64
                 "), which does not fit its functor's index parameter. Make that std::int64_t.",
                 kernel.c_str(), begin, end);
  }
}

bool has_tiles(const Loop& loop) {
  return std::any_of(loop.tile, loop.tile + loop.rank, [](auto tile) { return tile > 0; });
}

std::int64_t volume_of(const Loop& loop) {
  std::int64_t volume = 1;
  bool overflow = false;
  for (std::size_t d = 0; d < loop.rank; ++d) {
    std::int64_t extent = 0;
    overflow |= __builtin_sub_overflow(loop.box.end[d], loop.box.begin[d], &extent);
    if (extent == 0) return 0;
    overflow |= __builtin_mul_overflow(volume, extent, &volume);
  }
  if (overflow) abort_with("Kokkos: a policy has more than 2^63 points. Check its bounds.");
  return volume;
}

}  // namespace Kokkos::detail
