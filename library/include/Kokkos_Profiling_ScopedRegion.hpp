// Kokkos::Profiling::ScopedRegion.
#pragma once

#include <kokkos/runtime/tools.hpp>
