// Programs include this for the maths of __float128, and use it only if KOKKOS_ENABLE_LIBQUADMATH
// is defined, which it never is here.
#pragma once

#include <kokkos/base/math.hpp>
