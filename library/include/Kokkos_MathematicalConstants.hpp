// Kokkos::numbers.
#pragma once

#include <kokkos/base/math.hpp>
