// Initialises Kokkos for both libraries, and passes a View from one to the other.
#include "field.hpp"

int main() {
  const Kokkos::ScopeGuard guard;
  const Field field = produce(100);
  const bool right = consume(field) == Kokkos::complex<double>(4950, 100) &&
                     field.label() == "field" && field.use_count() == 1;
  return right ? 0 : 1;
}
