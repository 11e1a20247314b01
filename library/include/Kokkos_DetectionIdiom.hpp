// Kokkos::is_detected and its relatives.
#pragma once

#include <kokkos/base/detection.hpp>
