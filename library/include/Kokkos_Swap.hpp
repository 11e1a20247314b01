// Kokkos::kokkos_swap.
#pragma once

#include <kokkos/base/swap.hpp>
