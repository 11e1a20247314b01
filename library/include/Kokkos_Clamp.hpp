// Kokkos::clamp.
#pragma once

#include <kokkos/base/min_max.hpp>
