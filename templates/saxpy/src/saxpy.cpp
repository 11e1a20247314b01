// A parallel loop and a parallel reduction.
#include "saxpy.hpp"

#include <cstdint>

void saxpy(float a, const Vector& x, const Vector& y) {
  Kokkos::parallel_for(
      "saxpy", y.size(), KOKKOS_LAMBDA(std::int64_t i) { y(i) = a * x(i) + y(i); });
}

double sum(const Vector& x) {
  double total = 0;
  Kokkos::parallel_reduce(
      "sum", x.size(), KOKKOS_LAMBDA(std::int64_t i, double& partial) { partial += x(i); }, total);
  return total;
}
