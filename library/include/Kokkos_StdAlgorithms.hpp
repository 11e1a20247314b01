// Iterators over Views, and the standard algorithms for execution spaces and teams.
#pragma once

#include <Kokkos_Core.hpp>
#include <kokkos/algorithms/standard/names.hpp>
