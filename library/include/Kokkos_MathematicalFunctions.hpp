// The functions of <cmath>, for host and device.
#pragma once

#include <kokkos/base/math.hpp>
