// Kokkos::MemoryPool.
#pragma once

#include <kokkos/extras/memory_pool.hpp>
