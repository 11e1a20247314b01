// The atomic operations and memory fences.
#pragma once

#include <kokkos/base/atomics.hpp>
