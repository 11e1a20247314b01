// A program for the tests of `kokkosctl profile`, with one of each event. Given an argument, it
// exits with status 3 from inside a region, without finalising.
#include <Kokkos_Core.hpp>
#include <cstdlib>

int main(int argc, char** argv) {
  const Kokkos::ScopeGuard kokkos(argc, argv);
  const Kokkos::View<double*> field("field \"u\"\n\xff", 1024);
  Kokkos::Profiling::pushRegion("solve");
  for (int step = 0; step < 3; ++step) {
    Kokkos::Profiling::pushRegion("step");
    const Kokkos::View<double*> work("work", 1024);
    Kokkos::parallel_for("advance", 1024, KOKKOS_LAMBDA(int i) { work(i) = field(i) + 1; });
    Kokkos::deep_copy(field, work);
    Kokkos::Profiling::popRegion();
  }
  if (argc > 1) std::exit(3);
  Kokkos::Profiling::popRegion();

  double total = 0;
  Kokkos::parallel_reduce(
      "total", 1024, KOKKOS_LAMBDA(int i, double& sum) { sum += field(i); }, total);
  Kokkos::Profiling::markEvent("done");
  return total == 3 * 1024 ? 0 : 1;
}
