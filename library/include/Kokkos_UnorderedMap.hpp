// UnorderedMap: a hash table that kernels insert into.
#pragma once

#include <Kokkos_Bitset.hpp>
#include <Kokkos_Core.hpp>
#include <kokkos/containers/unordered_map.hpp>
