// Kokkos::complex and its functions.
#pragma once

#include <kokkos/base/complex.hpp>
#include <kokkos/base/complex_math.hpp>
