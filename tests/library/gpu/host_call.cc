// Must not compile for a GPU: twice lacks KOKKOS_FUNCTION.
#include <Kokkos_Core.hpp>

inline double twice(double x) { return 2 * x; }

void double_all(const Kokkos::View<double*>& x) {
  Kokkos::parallel_for(x.size(), KOKKOS_LAMBDA(int i) { x(i) = twice(x(i)); });
}
