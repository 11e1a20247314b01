// Random numbers: generators, their pools, rand and fill_random.
#pragma once

#include <Kokkos_Core.hpp>
#include <kokkos/algorithms/random/families.hpp>
#include <kokkos/algorithms/random/fill_random.hpp>
#include <kokkos/algorithms/random/rand.hpp>
