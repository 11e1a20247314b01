// C-style allocation in any memory space.
#pragma once

#include <kokkos/runtime/space_traits.hpp>

namespace Kokkos {

// Uninitialised memory, or null for 0 bytes. Throws BadAlloc if there is none.
template <class Space = DefaultExecutionSpace::memory_space>
void* kokkos_malloc(detail::Label label, std::size_t bytes) {
  return typename Space::memory_space().allocate(label.c_str(), bytes);
}

template <class Space = DefaultExecutionSpace::memory_space>
void* kokkos_malloc(std::size_t bytes) {
  return kokkos_malloc<Space>("kokkos_malloc", bytes);
}

// Waits for all work, and moves the contents to a block of the new size.
template <class Space = DefaultExecutionSpace::memory_space>
void* kokkos_realloc(void* address, std::size_t bytes) {
  return detail::reallocate_bytes(Space::memory_space::memory, {Space::execution_space::backend},
                                  address, bytes);
}

// Waits for GPU work that may use the block. Aborts on an address that kokkos_malloc did not give.
template <class Space = DefaultExecutionSpace::memory_space>
void kokkos_free(void* address) {
  detail::free_bytes(Space::memory_space::memory, address);
}

}  // namespace Kokkos
