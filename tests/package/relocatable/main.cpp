// Makes an object in one kernel, and calls it in another.
#include <new>

#include "shapes.hpp"

namespace {

bool areas_are_right() {
  auto* const square = static_cast<Square*>(Kokkos::kokkos_malloc("square", sizeof(Square)));
  Kokkos::parallel_for("make", 1, KOKKOS_LAMBDA(int) { new (square) Square(); });

  const Shape* const shape = square;
  const Kokkos::View<Kokkos::complex<double>> sum("sum");  // whose atomics use the lock table
  Kokkos::parallel_for(
      "call", 4, KOKKOS_LAMBDA(int side) {
        Kokkos::atomic_add(&sum(), Kokkos::complex<double>(shape->area(side), squared(side + 1)));
      });
  Kokkos::complex<double> result;
  Kokkos::deep_copy(result, sum);
  Kokkos::kokkos_free(square);
  return result == Kokkos::complex<double>(14, 30);
}

}  // namespace

int main() {
  const Kokkos::ScopeGuard guard;
  return areas_are_right() ? 0 : 1;
}
