// The program's own heap blocks, where unmanaged Views wrap them.
#pragma once

#include "tracer/cell.hpp"

namespace Kokkos::detail::tracer::wrapped {

// The program frees a block by `release`. If a View has wrapped it, this takes the block over and
// returns true. It is then held for a while, so that nothing else gets its address.
bool hold(void* block, void (*release)(void*));

// Reports the access if it is to such a block.
void check(const Access& access);

}  // namespace Kokkos::detail::tracer::wrapped
