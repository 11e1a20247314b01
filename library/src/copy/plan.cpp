// Sorts and joins the loops of a copy.
#include "copy/plan.hpp"

#include <utility>

namespace Kokkos::detail {

std::size_t Walk::size() const {
  std::size_t points = 1;
  for (std::size_t a = 0; a < rank; ++a) points *= axis[a].count;
  return points;
}

Walk simplified(Walk walk) {
  for (std::size_t a = 1; a < walk.rank; ++a)
    for (std::size_t b = a; b > 0 && walk.axis[b].to_step < walk.axis[b - 1].to_step; --b)
      std::swap(walk.axis[b], walk.axis[b - 1]);

  Walk joined{walk.to, walk.from};
  for (std::size_t a = 0; a < walk.rank; ++a) {
    const Axis& next = walk.axis[a];
    if (next.count == 1) continue;
    Axis* const last = joined.rank > 0 ? &joined.axis[joined.rank - 1] : nullptr;
    if (last && next.to_step == last->count * last->to_step &&
        next.from_step == last->count * last->from_step)
      last->count *= next.count;
    else
      joined.axis[joined.rank++] = next;
  }
  return joined;
}

Walk plan_walk(const ArrayRef& to, const ArrayRef& from, const Assignment& how) {
  Walk walk{static_cast<char*>(const_cast<void*>(to.data)), static_cast<const char*>(from.data),
            to.shape.rank};
  for (std::size_t r = 0; r < walk.rank; ++r)
    walk.axis[r] = {to.shape.extent[r], to.shape.stride[r] * how.to_bytes,
                    from.shape.stride[r] * how.from_bytes};
  return simplified(walk);
}

}  // namespace Kokkos::detail
