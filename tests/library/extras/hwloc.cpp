// Kokkos::hwloc answers in every build, and pins threads in one that has hwloc.
#include "support/kokkos.hpp"

#include <sched.h>

#include <thread>

TEST_CASE("The hwloc counts describe no more than the machine has") {
  namespace hwloc = Kokkos::hwloc;
  const unsigned processors = hwloc::get_available_numa_count() *
                              hwloc::get_available_cores_per_numa() *
                              hwloc::get_available_threads_per_core();
#ifdef KOKKOS_ENABLE_HWLOC
  CHECK(hwloc::available());
  CHECK(processors >= 1);
  CHECK(processors <= std::thread::hardware_concurrency());

  const auto own_processors = [] {
    cpu_set_t mask;
    sched_getaffinity(0, sizeof mask, &mask);
    return CPU_COUNT(&mask);
  };
  const int before = own_processors();
  REQUIRE(hwloc::pin_threads() == hwloc::can_bind_threads());
  CHECK(own_processors() == before);
  const int threads = Kokkos::num_threads();
  int fewest = 0;
  Kokkos::parallel_reduce(
      Kokkos::TeamPolicy<Kokkos::DefaultHostExecutionSpace>(1, threads),
      [&](const auto& /*team*/, int& least) { least = Kokkos::min(least, own_processors()); },
      Kokkos::Min<int>(fewest));
  if (hwloc::can_bind_threads() && threads > 1 && before > 1) CHECK(fewest < before);
#else
  CHECK_FALSE(hwloc::available());
  CHECK(processors == 1);
  CHECK_FALSE(hwloc::can_bind_threads());
  CHECK_FALSE(hwloc::pin_threads());
#endif
}
