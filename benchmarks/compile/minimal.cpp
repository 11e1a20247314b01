// The least that a Kokkos program costs to compile: the header, and no kernel.
#include <Kokkos_Core.hpp>

int main(int argc, char** argv) {
  const Kokkos::ScopeGuard kokkos(argc, argv);
  return Kokkos::is_initialized() ? 0 : 1;
}
