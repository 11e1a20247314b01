// What CMake would write for a build with HIP and Serial.
#pragma once

#include <kokkos/backends/hip.hpp>
#include <kokkos/backends/serial.hpp>
