// Kokkos::reduction_identity.
#pragma once

#include <kokkos/base/reduction_identity.hpp>
