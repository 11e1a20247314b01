// The standard library's complex functions, as the host compiler builds them. When Clang compiles
// CUDA, its <complex> uses plain formulas instead, which lose accuracy and the sides of branch
// cuts.
#pragma once

#include <array>
#include <complex>

// Argument-dependent lookup picks the functions of Kokkos or of std.
#define EVERY_COMPLEX_FUNCTION(z)                                             \
  {sqrt(z), exp(z),  log(z),  log10(z), sin(z),  cos(z),   tan(z),   sinh(z), \
   cosh(z), tanh(z), asin(z), acos(z),  atan(z), asinh(z), acosh(z), atanh(z)}

inline constexpr int complex_function_count = 16;

std::array<std::complex<double>, complex_function_count> standard_complex_functions(
    std::complex<double> z);
