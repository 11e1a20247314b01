// The whole base layer: what works in any function, on host or device, with no runtime behind it.
#pragma once

#include <kokkos/base/array.hpp>
#include <kokkos/base/atomics.hpp>
#include <kokkos/base/error.hpp>
#include <kokkos/base/macros.hpp>
#include <kokkos/base/min_max.hpp>
#include <kokkos/base/pair.hpp>
#include <kokkos/base/reduction_identity.hpp>
#include <kokkos/base/swap.hpp>
