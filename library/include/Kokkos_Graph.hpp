// Experimental::Graph: kernels and their dependencies, described once and submitted many times.
#pragma once

#include <Kokkos_Core.hpp>
#include <kokkos/parallel/graph.hpp>
