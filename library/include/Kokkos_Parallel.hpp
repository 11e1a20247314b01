// parallel_for and parallel_scan, with the rest of the core.
#pragma once

#include <Kokkos_Core.hpp>
