// The standard headers that Kokkos programs use without including them. The library itself needs
// none of these; a program that includes what it uses defines KOKKOS_LEAN_HEADERS to skip them.
#pragma once

#include <kokkos/base/macros.hpp>

#include <algorithm>
#include <cassert>
#include <cfloat>
#include <climits>
#include <complex>
#include <cstring>
#include <functional>
#include <iostream>
#include <memory>
#include <sstream>
#include <vector>

#if defined(KOKKOS_ENABLE_OPENMP) && __has_include(<omp.h>)
#include <omp.h>
#endif
