// Kokkos::Experimental::UniqueToken.
#pragma once

#include <kokkos/extras/unique_token.hpp>
