// Allocates, fills, mirrors, copies and resizes a View. The tests search its object for kernels.
#include <Kokkos_Core.hpp>

double first_element(int n) {
  Kokkos::View<double**, LAYOUT> matrix("matrix", n, n);
  Kokkos::deep_copy(matrix, 1.0);
  Kokkos::resize(matrix, n + 1, n);
  const auto mirror = Kokkos::create_mirror(matrix);
  Kokkos::deep_copy(mirror, matrix);
  Kokkos::realloc(matrix, n, n);
  return mirror(0, 0);
}
