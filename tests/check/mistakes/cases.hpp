// MISTAKE(name) is a program that makes one mistake if `wrong` is set, and is correct otherwise.
// The comment above it says what the report must hold: its kind, View, kernel and index, with "-"
// for none and "*" for any. The report must name exactly the lines that end in an arrow.
//
// NO_MISTAKE(name) is a correct program that looks like a wrong one.
#pragma once

#include <Kokkos_Core.hpp>

bool add_case(const char* name, void (*function)(bool wrong));

#define MISTAKE(NAME)                                                     \
  static void NAME(bool wrong);                                           \
  [[maybe_unused]] static const bool has_##NAME = add_case(#NAME, &NAME); \
  static void NAME([[maybe_unused]] bool wrong)
#define NO_MISTAKE(NAME) MISTAKE(NAME)

inline constexpr int n = 100;

using Device = Kokkos::DefaultExecutionSpace;
using Reals = Kokkos::View<double*>;
using Ints = Kokkos::View<int*>;
using SharedReals = Kokkos::View<double*, Kokkos::SharedSpace>;
using PinnedReals = Kokkos::View<double*, Kokkos::SharedHostPinnedSpace>;

// Makes the host use a value.
void use(double value);

// 0, 1, 2...
Reals ramp(const char* label);

// Stands for a library that was not compiled for checking.
double first_of(const double* values);
void fill_with_ones(double* values, int count);
