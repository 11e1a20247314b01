// Keeps the age of each value, and finds reads of those that a DualView's other side has replaced.
#pragma once

#include "tracer/region.hpp"

#include <algorithm>

namespace Kokkos::detail::tracer::values {

inline void keep_ages(Region& region) {
  if (!region.ages) region.ages.make(region.age_count());
}

// `bytes` is not 0.
inline void set_age(const Region& region, std::size_t offset, std::size_t bytes, Age age) {
  Age* const first = &region.ages[offset / bytes_per_age];
  const std::size_t count = (bytes + bytes_per_age - 1) / bytes_per_age;
  if (count > 2)
    std::fill_n(first, count, age);
  else
    first[0] = first[count - 1] = age;
}

// Every write comes here, and the first after a region's gates have closed to begin_writing too.
inline void written(const Region& region, std::size_t offset, std::size_t bytes) {
  if (!region.ages) return;
  set_age(region, offset, bytes, Age::written);
  if (region.twin) set_age(*region.twin, offset, bytes, Age::superseded);
}
void begin_writing(Region& region, const void* site);

void check_staleness(Region& region, const Access& access);

// The library copies into `run` of the region, from `source` if that is in the arena. It calls
// end_copy after the last run.
void copied(Region& region, const Span& run, const Region* source);
void end_copy(Region& region, Region* source, bool is_whole);

// It is being freed.
void forget(Region& region);

}  // namespace Kokkos::detail::tracer::values
