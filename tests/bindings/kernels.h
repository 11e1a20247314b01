// A C++ library such as a user would write, for the tests in C, Python and Julia to call.
#pragma once

#include <kokkos_c.h>

#ifdef __cplusplus
extern "C" {
#endif

// y += a x, on vectors of float64 in the default space, with any stride.
kokkos_status axpy(const kokkos_instance* on, double a, const kokkos_view* x, const kokkos_view* y);

// x *= factor, on a vector of float64 in the default space. It alone exports its signature.
kokkos_status scale(const kokkos_view* vector, double factor);

// Adds 1 to each element of a vector, after keeping a GPU busy for some milliseconds.
kokkos_status increment_slowly(const kokkos_instance* on, const kokkos_view* vector);

// Sets element (i, j) of a LayoutLeft matrix of int32 in the default space to 10 i + j.
kokkos_status number_matrix(const kokkos_view* matrix);

// Reads element (i, 2) of a LayoutRight matrix of float32 on the host, which must have 3 columns.
kokkos_status last_of_triple(const kokkos_view* triples, int i, float* value);

// Sums the masses in a vector of `struct { double mass; int32_t id; }` in the default space.
kokkos_status total_mass(const kokkos_view* particles, double* total);

// A View that C++ allocates: the squares of 0 to count - 1, as int64 in the default space.
kokkos_status squares(int count, kokkos_view** result);

// Keeps a vector of float64 on the host as a C++ View. Null drops it.
kokkos_status keep(const kokkos_view* vector);
kokkos_status kept_vector(kokkos_view** vector);

#ifdef __cplusplus
}
#endif
