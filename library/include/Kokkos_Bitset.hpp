// Bitset and ConstBitset: bits that kernels set and clear atomically.
#pragma once

#include <Kokkos_Core.hpp>
#include <kokkos/containers/bitset.hpp>
