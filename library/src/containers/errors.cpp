// The text of the messages about a misused OffsetView or DynRankView.
#include <kokkos/containers/dyn_rank_view.hpp>
#include <kokkos/containers/offset_view.hpp>

#include "runtime/allocation_record.hpp"

#include <cinttypes>

namespace Kokkos::detail {

void report::wrong_index_count(std::size_t given, std::size_t rank) {
  abort_with("Kokkos::OffsetView: one of rank %zu was given bounds for %zu dimensions.", rank,
             given);
}

void report::bad_index_range(std::size_t dimension, std::int64_t begin, std::int64_t end) {
  abort_with("Kokkos::OffsetView: the indices [%" PRId64 ", %" PRId64 ") of dimension %zu are %s.",
             begin, end, dimension, end < begin ? "reversed" : "too many");
}

void report::outside_index_range(const Record* view, std::size_t dimension, std::int64_t index,
                                 std::int64_t begin, std::int64_t end) {
  const std::string problem = "index " + std::to_string(index) +
                              " is out of bounds for dimension " + std::to_string(dimension) +
                              " of " + view_name(view) + ", whose indices are [" +
                              std::to_string(begin) + ", " + std::to_string(end) + ").";
  observer::stop({"bounds", "The " + problem, "Keep each index within its bounds.", view},
                 "Kokkos::OffsetView: " + problem);
}

void report::wrong_rank(const Record* view, std::size_t rank, const char* use, std::size_t wanted) {
  abort_with("Kokkos::DynRankView: %s has rank %zu, so it cannot be %s %zu.",
             view_name(view).c_str(), rank, use, wanted);
}

void check_copy_ranks(const ArrayRef& to, std::size_t to_rank, const ArrayRef& from,
                      std::size_t from_rank) {
  if (to.data && from.data && to_rank != from_rank)
    throw_error("Kokkos::deep_copy: cannot copy %s, of rank %zu, to %s, of rank %zu.",
                view_name(from.record).c_str(), from_rank, view_name(to.record).c_str(), to_rank);
}

}  // namespace Kokkos::detail
