// Experimental::OffsetView: a View whose indices need not begin at 0.
#pragma once

#include <Kokkos_Core.hpp>
#include <kokkos/containers/offset_view.hpp>
