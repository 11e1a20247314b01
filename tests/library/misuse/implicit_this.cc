// On a GPU this kernel follows a pointer to host memory, so the compiler must warn of it.
#include <Kokkos_Macros.hpp>

struct Solver {
  int size;
  auto kernel() const {
    return KOKKOS_LAMBDA(int i) { return i < size; };
  }
};
