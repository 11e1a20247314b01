// Kokkos::ScopeGuard.
#pragma once

#include <kokkos/runtime/lifecycle.hpp>
