// The full check of an access, for those that no fast path of the hooks takes.
#pragma once

#include "tracer/arena.hpp"

namespace Kokkos::detail::tracer {

// It also opens the gates by which the like of it can pass from now on.
void examine(Access access);

// False for memory outside the arena that the calling thread is free to use.
KOKKOSCTL_ALWAYS_INLINE bool needs_look(Address at) { return arena.holds(at) || !self.may_use(at); }

inline void examine_range(const void* memory, std::size_t bytes, Use use, const void* site,
                          bool bulk = false) {
  if (needs_look(address_of(memory))) examine({address_of(memory), bytes, use, site, bulk});
}

// The same as examine, for a buffer that the host gives to MPI, which may be a device's.
void examine_for_mpi(const Access& access);

// The host has faulted on the device's memory, in code that has no hooks.
void report_unseen_access(Address at);

// Reports the access and returns false, unless it begins in a live allocation. If it runs over the
// end, it is reported and cut short.
bool is_allocated(const Region& region, Access& access);

}  // namespace Kokkos::detail::tracer
