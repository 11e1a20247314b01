// Values that fill a vector register, with their masks, loads, stores, reductions and maths.
#pragma once

#include <Kokkos_Core.hpp>
#include <kokkos/simd/simd.hpp>
