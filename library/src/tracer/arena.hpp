// The addresses from which every allocation comes, and the table that finds a Region from any.
#pragma once

#include "tracer/region.hpp"

namespace Kokkos::detail::tracer {

struct Arena {
  static constexpr std::size_t unit = 256;  // no two allocations share one

  Span span{};                     // empty until the first allocation
  Span device{};                   // the part that only kernels may touch
  std::uint32_t* table = nullptr;  // for each unit, where its Region is among the `regions`
  char* regions = nullptr;         // the first stands for no allocation

  bool holds(Address address) const { return span.holds(address); }

  Region& region_at(Address address) const {
    return *reinterpret_cast<Region*>(regions + table[(address - span.begin) / unit]);
  }

  // Null for an address outside the arena.
  Region* find(const volatile void* pointer) const {
    return holds(address_of(pointer)) ? &region_at(address_of(pointer)) : nullptr;
  }
};

KOKKOSCTL_NEARBY extern constinit Arena arena;

// Null if memory has run out. Scratch counts as a device's memory, but is not guarded.
Region* make_region(const char* label, Memory memory, std::size_t bytes, std::size_t alignment,
                    bool is_scratch = false);
void free_region(Region& region);

// Has every Region forget its accesses.
void drop_all_cells();

}  // namespace Kokkos::detail::tracer
