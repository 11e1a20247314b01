// Kokkos::Profiling::ProfilingSection.
#pragma once

#include <kokkos/runtime/tools.hpp>
