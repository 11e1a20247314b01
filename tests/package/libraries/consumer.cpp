// Runs a kernel on a View that another library made.
#include "field.hpp"

Kokkos::complex<double> consume(const Field& field) {
  const Kokkos::View<Kokkos::complex<double>> sum("sum");
  Kokkos::parallel_for(
      "consume", field.size(),
      KOKKOS_LAMBDA(int i) { Kokkos::atomic_add(&sum(), Kokkos::complex<double>(field(i), 1)); });
  Kokkos::complex<double> result;
  Kokkos::deep_copy(result, sum);
  return result;
}
