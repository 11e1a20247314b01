// The preconditions of the sorts, and their messages.
#include <kokkos/algorithms/sort/bin_sort.hpp>

namespace Kokkos::detail {

// Bounds are shown as signed, since a huge one is nearly always a negative one converted.
void check_sort_range(const char* caller, std::size_t begin, std::size_t end, std::size_t extent) {
  if (begin > end || end > extent)
    abort_with("%s: [%td, %td) is not a range within a View of extent %zu.", caller,
               static_cast<std::ptrdiff_t>(begin), static_cast<std::ptrdiff_t>(end), extent);
}

void check_sort_extents(std::size_t keys, std::size_t values) {
  if (keys != values)
    abort_with("Kokkos::Experimental::sort_by_key: there are %zu keys but %zu values.", keys,
               values);
}

std::size_t checked_bin_count(long long bins) {
  if (bins < 1) abort_with("Kokkos::BinSort needs at least one bin, not %lld.", bins);
  return static_cast<std::size_t>(bins);
}

void check_permuted_count(std::size_t keys, std::size_t values) {
  if (keys != values)
    abort_with("Kokkos::BinSort::sort: there are %zu keys but a range of %zu values.", keys,
               values);
}

}  // namespace Kokkos::detail
