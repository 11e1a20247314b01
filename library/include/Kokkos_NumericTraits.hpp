// The numeric traits: epsilon, finite_max, infinity and the rest.
#pragma once

#include <kokkos/base/numeric_traits.hpp>
