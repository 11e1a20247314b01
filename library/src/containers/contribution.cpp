// Checks the target of a ScatterView's contribute(), and plans the loops over the two arrays.
#include <kokkos/base/error.hpp>
#include <kokkos/containers/scatter_view.hpp>

#include "copy/plan.hpp"
#include "runtime/allocation_record.hpp"

#include <algorithm>

namespace Kokkos::detail {

Walk plan_contribution(const ArrayRef& into, const ArrayRef& from, std::size_t element_bytes) {
  if (!std::equal(into.shape.extent, into.shape.extent + into.shape.rank, from.shape.extent))
    throw_error("Kokkos::contribute: cannot join %s, of extents %s, to %s, of extents %s.",
                view_name(from.record).c_str(), extents_text(from.shape).c_str(),
                view_name(into.record).c_str(), extents_text(into.shape).c_str());
  return plan_walk(into, from, {element_bytes, element_bytes});
}

}  // namespace Kokkos::detail
