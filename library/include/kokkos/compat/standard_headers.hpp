// The standard headers that Kokkos programs use without including them. The library itself needs
// none of these; a program that includes what it uses defines KOKKOS_LEAN_HEADERS to skip them.
#pragma once

#include <kokkos/base/macros.hpp>

#include <algorithm>
#include <cassert>
#include <cfloat>
#include <cinttypes>
#include <climits>
#include <complex>
#include <cstring>
#include <functional>
#include <iostream>
#include <map>
#include <memory>
#include <numeric>
#include <optional>
#include <sstream>
#include <vector>

// The clocks and durations. GCC's whole <chrono> adds calendars and <format>, which take
// long to read.
#if __has_include(<bits/chrono.h>)
#include <bits/chrono.h>
#else
#include <chrono>
#endif

#if defined(KOKKOS_ENABLE_OPENMP) && __has_include(<omp.h>)
#include <omp.h>
#endif
