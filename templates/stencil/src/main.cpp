// Solves on three grids, each twice as fine as the last, and checks that the error falls as h^2.
// It saves the finest field as a picture, for NumPy and for ParaView.
// The one argument, if any, is the number of cells along a side of the finest.
#include <Kokkos_Core.hpp>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <exception>
#if __has_include(<Kokkos_IO.hpp>)  // kokkosctl's Kokkos has it, and others do not
#include <Kokkos_IO.hpp>
#endif

#include "heat.hpp"
#include "problem.hpp"

namespace {

// Into the current folder. The field may be on a GPU: these need no mirror.
bool save([[maybe_unused]] const Field& u) {
#if __has_include(<Kokkos_IO.hpp>)
  try {
    const double h = 1.0 / (u.extent_int(0) - 1);
    const auto [blue, red] = Kokkos::IO::write_png("temperature.png", u);
    Kokkos::IO::write_npy("temperature.npy", u);
    Kokkos::IO::write_vti("temperature.vti", {u}, {.spacing = {h, h}, .time = end_time});
    std::printf("wrote temperature.png (blue is %.2f, red is %.2f), .npy and .vti\n", blue, red);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return false;
  }
#endif
  return true;
}

}  // namespace

int main(int argc, char** argv) {
  // First, so that it outlives every View. It takes the --kokkos-* flags out of argv.
  const Kokkos::ScopeGuard kokkos(argc, argv);

  char* rest = nullptr;
  const long finest = argc > 1 ? std::strtol(argv[1], &rest, 10) : 128;
  if (argc > 2 || finest < 64 || finest > 65536 || finest % 4 != 0 ||
      (rest != nullptr && *rest != '\0')) {
    std::fprintf(stderr, "usage: %s [CELLS], a multiple of 4 from 64 to 65536\n", argv[0]);
    return 2;
  }

  std::printf("heat equation on %s\n", Kokkos::DefaultExecutionSpace::name());
  std::printf("%6s %9s %9s %13s %6s\n", "cells", "steps", "seconds", "error", "order");
  double coarser_error = 0;
  double order = 0;
  Field u;
  for (const int coarsening : {4, 2, 1}) {
    const int cells = static_cast<int>(finest) / coarsening;
    const Kokkos::Timer timer;
    u = solve(cells);
    const double error = largest_error(u);  // a reduction waits for the device
    std::printf("%6d %9d %9.3f %13.6e", cells, step_count(cells), timer.seconds(), error);
    if (coarser_error != 0) {
      order = std::log2(coarser_error / error);
      std::printf(" %6.2f", order);
    }
    std::printf("\n");
    coarser_error = error;
  }

  const bool saved = save(u);
  const bool correct = std::abs(order - 2) < 0.1;
  std::printf("order %.2f, expected 2: %s\n", order, correct ? "correct" : "WRONG");
  return correct && saved ? 0 : 1;
}
