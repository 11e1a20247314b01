// parallel_reduce and the reducers, with the rest of the core.
#pragma once

#include <Kokkos_Core.hpp>
