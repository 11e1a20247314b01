// The exponential integral, the complex error functions and the Bessel functions.
#pragma once

#include <kokkos/base/bessel.hpp>
#include <kokkos/base/special_functions.hpp>
