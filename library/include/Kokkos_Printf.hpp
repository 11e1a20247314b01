// Kokkos::printf.
#pragma once

#include <kokkos/base/printf.hpp>
