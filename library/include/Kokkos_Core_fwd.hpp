// Declarations of View, the layouts and the spaces of this build.
#pragma once

#include <kokkos/runtime/fwd.hpp>
