// Kokkos::min, max and minmax.
#pragma once

#include <kokkos/base/min_max.hpp>
