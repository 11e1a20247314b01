// The execution policies and the pattern tags, with the rest of the core.
#pragma once

#include <Kokkos_Core.hpp>
