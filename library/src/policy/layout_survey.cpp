// Compares the shapes of a functor's Views with its loop.
#include <kokkos/policy/layout_survey.hpp>

#include "runtime/record.hpp"

#include <algorithm>
#include <functional>
#include <numeric>

namespace Kokkos::detail {
namespace {

// Whether the loop's bounds, in the order of the functor's indices, fit some of the array's
// extents. If they do not, the functor must index the array in another order.
bool holds_indices(const Shape& array, const Loop& loop, bool left) {
  std::size_t held = 0;
  for (std::size_t r = 0; r < array.rank && held < loop.rank; ++r) {
    const std::int64_t end = loop.box.end[left ? held : loop.rank - 1 - held];
    if (end <= static_cast<std::int64_t>(array.extent[r])) ++held;
  }
  return held == loop.rank;
}

// Whether the array is laid out for the opposite of the loop's order.
bool runs_against(const Shape& array, bool left) {
  const std::size_t* const end = array.stride + array.rank;
  return left ? std::is_sorted(array.stride, end, std::greater<>())
              : std::is_sorted(array.stride, end);
}

}  // namespace

LayoutSurvey::LayoutSurvey(const Loop& loop, bool left)
    : BorrowScope(&count), loop_(loop), left_(left), points_(volume_of(loop)) {}

bool LayoutSurvey::is_worthwhile(const Loop& loop) {
  // A check takes a small input to stand for a large one.
  const std::int64_t least_points = loop.where.backend.simulates_device() ? 1 : 1 << 15;
  return !has_tiles(loop) && volume_of(loop) >= least_points;
}

// A View of half the loop's size still counts, as loops often reach a little beyond their arrays.
void LayoutSurvey::count(BorrowScope& survey, const Record& record) {
  auto& self = static_cast<LayoutSurvey&>(survey);
  const Shape* const array = record.array_shape();
  if (!array || self.against_flip_) return;
  const std::size_t elements = std::accumulate(array->extent, array->extent + array->rank,
                                               std::size_t{1}, std::multiplies<>());
  if (elements < static_cast<std::size_t>(self.points_ / 2)) return;
  const bool flipped =
      runs_against(*array, self.left_) && holds_indices(*array, self.loop_, self.left_);
  (flipped ? self.for_flip_ : self.against_flip_) = true;
}

}  // namespace Kokkos::detail
