// Kokkos::MemoryTraits.
#pragma once

#include <kokkos/view/memory_traits.hpp>
