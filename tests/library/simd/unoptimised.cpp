// Built at -O0, where compilers take other paths for vectors that outgrow a register.
#include "checks.hpp"

int conversions_without_optimisation(unsigned seed) {
  namespace kx = Kokkos::Experimental;
  if (const int line = checks::conversions_to<kx::simd<int>, double>(seed)) return line;
  return checks::conversions_to<kx::simd<double, 6>, float>(seed);
}
