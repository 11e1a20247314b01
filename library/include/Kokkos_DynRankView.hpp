// DynRankView: a View whose rank is chosen at run time.
#pragma once

#include <Kokkos_Core.hpp>
#include <kokkos/containers/dyn_rank_view.hpp>
