// vector: a DualView with the host interface of std::vector.
#pragma once

#include <Kokkos_Core.hpp>
#include <kokkos/containers/vector.hpp>
