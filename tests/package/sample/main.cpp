// A file that does not use Kokkos, and so stays with the host compiler.
#include <cstdio>

#include "kernels.hpp"

#ifdef KOKKOSCTL_USE_GPU_COMPILER
#error "a private link to Kokkos has reached a file that does not use it"
#endif

int main() {
  if (kernels_are_right()) return 0;
  std::puts("a kernel gave a wrong result");
  return 1;
}
