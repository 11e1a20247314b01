// Kokkos::pair.
#pragma once

#include <kokkos/base/pair.hpp>
