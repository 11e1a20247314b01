// Kokkos::initialize, Kokkos::finalize and their settings.
#pragma once

#include <kokkos/runtime/lifecycle.hpp>
