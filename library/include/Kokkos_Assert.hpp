// KOKKOS_ASSERT.
#pragma once

#include <kokkos/base/error.hpp>
