// Compares the kernels with plain loops. Small whole numbers keep the arithmetic exact.
#include "saxpy.hpp"

#include <Kokkos_Core.hpp>
#include <cstdio>

namespace {

bool kernels_are_right(int size) {
  const Vector x("x", size);
  const Vector y("y", size);
  const auto host_x = Kokkos::create_mirror_view(x);
  for (int i = 0; i < size; ++i) host_x(i) = static_cast<float>(i % 100);
  Kokkos::deep_copy(x, host_x);
  Kokkos::deep_copy(y, 2.0F);

  saxpy(3.0F, x, y);

  const auto host_y = Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), y);
  double total = 0;
  for (int i = 0; i < size; ++i) {
    const float expected = 3.0F * host_x(i) + 2.0F;
    if (host_y(i) != expected) return false;
    total += expected;
  }
  return sum(y) == total;
}

}  // namespace

int main(int argc, char** argv) {
  const Kokkos::ScopeGuard kokkos(argc, argv);
  int failures = 0;
  for (const int size : {0, 1, 1000, 1000003}) {
    if (kernels_are_right(size)) continue;
    std::printf("wrong result for %d elements\n", size);
    ++failures;
  }
  return failures == 0 ? 0 : 1;
}
