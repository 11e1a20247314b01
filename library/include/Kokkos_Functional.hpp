// The hash and comparison functors that work in kernels.
#pragma once

#include <kokkos/containers/functional.hpp>
