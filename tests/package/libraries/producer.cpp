// Allocates a View that the program frees.
#include "field.hpp"

Field produce(int size) {
  Field field("field", size);
  Kokkos::parallel_for("produce", size, KOKKOS_LAMBDA(int i) { field(i) = i; });
  return field;
}
