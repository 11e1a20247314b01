// half_t and bhalf_t, with their functions and traits.
#pragma once

#include <kokkos/base/half.hpp>
#include <kokkos/base/half_math.hpp>
