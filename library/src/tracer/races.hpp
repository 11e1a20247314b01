// Remembers who has used each granule of memory, and finds the uses that nothing orders.
#pragma once

#include "tracer/region.hpp"

namespace Kokkos::detail::tracer::races {

// An access of any size, within the region. It makes the cells, or finer ones, if need be.
void record(Region& region, const Access& access);

// The same for one whole granule of a region that has cells.
void record_granule(Region& region, Address at, Use use, const void* site);

// Decides the cases that depended on what the strand went on to do.
void settle();

}  // namespace Kokkos::detail::tracer::races
