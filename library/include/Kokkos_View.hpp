// Kokkos::View, which needs the rest of the core to construct and copy its elements.
#pragma once

#include <Kokkos_Core.hpp>
