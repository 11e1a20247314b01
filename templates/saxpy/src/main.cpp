// Times saxpy and checks its answer. The one argument, if any, is the number of elements.
#include <Kokkos_Core.hpp>
#include <cstdio>
#include <cstdlib>

#include "saxpy.hpp"

int main(int argc, char** argv) {
  // First, so that it outlives every View. It takes the --kokkos-* flags out of argv.
  const Kokkos::ScopeGuard kokkos(argc, argv);

  char* rest = nullptr;
  const long long size = argc > 1 ? std::strtoll(argv[1], &rest, 10) : 1 << 24;
  if (argc > 2 || size <= 0 || (rest != nullptr && *rest != '\0')) {
    std::fprintf(stderr, "usage: %s [ELEMENTS]\n", argv[0]);
    return 2;
  }

  const Vector x("x", size);
  const Vector y("y", size);  // a new View holds zeros
  Kokkos::deep_copy(x, 1.0F);

  constexpr float a = 0.5F;
  constexpr int repeats = 20;
  saxpy(a, x, y);  // not timed: the first launch also starts threads or loads GPU code
  Kokkos::fence();
  const Kokkos::Timer timer;
  for (int repeat = 0; repeat < repeats; ++repeat) saxpy(a, x, y);
  Kokkos::fence();
  const double seconds = timer.seconds() / repeats;

  const auto elements = static_cast<double>(size);
  const double bytes = 3 * sizeof(float) * elements;  // two reads and a write
  std::printf("saxpy on %s: %lld elements in %.3f ms, %.1f GB/s\n",
              Kokkos::DefaultExecutionSpace::name(), size, 1e3 * seconds, 1e-9 * bytes / seconds);

  const double total = sum(y);
  const bool correct = total == (repeats + 1) * a * elements;  // halves add up exactly
  std::printf("sum %.1f: %s\n", total, correct ? "correct" : "WRONG");
  return correct ? 0 : 1;
}
