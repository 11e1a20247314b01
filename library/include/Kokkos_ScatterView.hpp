// Experimental::ScatterView: many threads contribute to the elements of one array.
#pragma once

#include <Kokkos_Core.hpp>
#include <kokkos/containers/scatter_view.hpp>
