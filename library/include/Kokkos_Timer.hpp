// Kokkos::Timer.
#pragma once

#include <kokkos/base/timer.hpp>
