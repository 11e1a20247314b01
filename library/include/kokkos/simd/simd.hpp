// The whole simd layer. It needs no runtime, and nothing of the library has to be linked.
#pragma once

#include <kokkos/simd/gather_scatter.hpp>
#include <kokkos/simd/load_store.hpp>
#include <kokkos/simd/mask.hpp>
#include <kokkos/simd/math.hpp>
#include <kokkos/simd/reductions.hpp>
#include <kokkos/simd/value.hpp>
#include <kokkos/simd/where.hpp>
