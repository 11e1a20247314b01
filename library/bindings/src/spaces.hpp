// Between the C interface's names of spaces and the library's.
#pragma once

#include <kokkos_c.h>
#include <kokkos/runtime/backend.hpp>

namespace Kokkos::detail::bindings {

// Both reject a space that this build lacks.
Backend backend_of(kokkos_execution_space space);
Memory memory_in(kokkos_memory_space space);

kokkos_memory_space space_of(Memory memory);

// That of the memory space's own execution space.
Backend backend_for(Memory memory);

inline bool is_host(Backend backend) { return !backend.has_own_memory(); }

}  // namespace Kokkos::detail::bindings
