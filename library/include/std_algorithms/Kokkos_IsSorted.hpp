// Experimental::is_sorted, with the other standard algorithms.
#pragma once

#include <Kokkos_StdAlgorithms.hpp>
