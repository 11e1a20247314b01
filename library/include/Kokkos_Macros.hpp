// The configuration, version and function annotation macros.
#pragma once

#include <kokkos/base/macros.hpp>
#include <kokkos/compat/macros.hpp>
