#include "support/complex_reference.hpp"

std::array<std::complex<double>, complex_function_count> standard_complex_functions(
    std::complex<double> z) {
  return EVERY_COMPLEX_FUNCTION(z);
}
