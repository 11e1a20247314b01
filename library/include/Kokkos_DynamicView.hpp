// Experimental::DynamicView: an array that grows without moving its elements.
#pragma once

#include <Kokkos_Core.hpp>
#include <kokkos/containers/dynamic_view.hpp>
