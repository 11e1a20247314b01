// Kokkos::hwloc.
#pragma once

#include <kokkos/extras/hwloc.hpp>
