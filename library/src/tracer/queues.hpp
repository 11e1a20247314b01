// The work that would still be queued on a GPU, though Checked has run it already.
#pragma once

#include "tracer/region.hpp"

#include <string>

namespace Kokkos::detail::tracer::queues {

struct Work {
  unsigned instance;
  Cell first, end;         // its strands
  std::string kernel;      // empty for a copy
  const void* code;        // a kernel's
  checked::Stack stack{};  // for the accesses that have no site: a copy's, and a result's store
  Span target{};           // a copy's, where that is outside the arena
};

void add(Work work);

// Whether accesses to the region can be out of order with queued work. If not, none is looked for.
bool needs_order(const Region& region);

// The first strand of the oldest queued work, or else of the next launch.
Cell oldest();

// `earlier` is a cell of an earlier launch. Reports the access if nothing orders the two, and
// returns whether that launch is still queued.
bool check_order(const Region& region, const Access& access, Cell earlier);

// The same for any access by the host. Returns whether the region is in use by queued work.
bool check_host_access(const Region& region, const Access& access);

// The same outside the arena.
void check_host_access(const Access& access);

// The addresses outside the arena that the host can use with no check.
Span free_for_host();

// The strands' numbers start again.
void forget_strands();

}  // namespace Kokkos::detail::tracer::queues
