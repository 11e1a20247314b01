// Kokkos::abort.
#pragma once

#include <kokkos/base/error.hpp>
