// StaticCrsGraph: rows of different lengths in compressed form.
#pragma once

#include <Kokkos_Core.hpp>
#include <kokkos/containers/static_crs_graph.hpp>
