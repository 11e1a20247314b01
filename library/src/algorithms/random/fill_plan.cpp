// Orders the dimensions of an array, so that fill_random walks along its memory.
#include <kokkos/algorithms/random/fill_random.hpp>

#include <algorithm>

namespace Kokkos::detail {

FillPlan plan_fill(const Shape& shape) {
  FillPlan plan{};
  FillPlan::Axis* const axis = plan.axis;
  std::size_t used = 0;
  std::size_t elements = 1;
  for (std::size_t r = shape.rank; r-- > 0; elements *= shape.extent[r]) {
    if (shape.extent[r] == 1) continue;
    FillPlan::Axis* const last = used > 0 ? &axis[used - 1] : nullptr;
    if (last && shape.stride[r] == last->count * last->stride)
      last->count *= shape.extent[r];
    else
      axis[used++] = {shape.extent[r], shape.stride[r], elements};
  }
  const auto faster = [](const auto& a, const auto& b) { return a.stride < b.stride; };
  for (FillPlan::Axis* next = axis; next != axis + used; ++next)
    std::rotate(std::upper_bound(axis, next, *next, faster), next, next + 1);
  std::fill(axis + used, axis + max_rank, FillPlan::Axis{1, 0, 0});
  plan.rows = elements / axis[0].count;
  return plan;
}

}  // namespace Kokkos::detail
