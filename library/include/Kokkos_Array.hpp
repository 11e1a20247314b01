// Kokkos::Array.
#pragma once

#include <kokkos/base/array.hpp>
