// The whole base layer: what works in any function, with no runtime behind it.
#pragma once

#include <kokkos/base/array.hpp>
#include <kokkos/base/atomics.hpp>
#include <kokkos/base/bessel.hpp>
#include <kokkos/base/bits.hpp>
#include <kokkos/base/complex.hpp>
#include <kokkos/base/complex_math.hpp>
#include <kokkos/base/detection.hpp>
#include <kokkos/base/error.hpp>
#include <kokkos/base/half.hpp>
#include <kokkos/base/half_math.hpp>
#include <kokkos/base/macros.hpp>
#include <kokkos/base/math.hpp>
#include <kokkos/base/min_max.hpp>
#include <kokkos/base/numeric_traits.hpp>
#include <kokkos/base/pair.hpp>
#include <kokkos/base/printf.hpp>
#include <kokkos/base/reduction_identity.hpp>
#include <kokkos/base/special_functions.hpp>
#include <kokkos/base/swap.hpp>
#include <kokkos/base/timer.hpp>
