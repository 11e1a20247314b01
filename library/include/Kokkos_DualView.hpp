// DualView: a View on the device, its mirror on the host, and which of them is newer.
#pragma once

#include <Kokkos_Core.hpp>
#include <kokkos/containers/dual_view.hpp>
