// Uses each pattern, a sort and a container on the default space, and prints what it found.
#include <Kokkos_Core.hpp>
#include <Kokkos_ScatterView.hpp>
#include <Kokkos_Sort.hpp>

#include <cstdio>

int main() {
  const Kokkos::ScopeGuard guard(Kokkos::InitializationSettings().set_num_threads(3));
  using Space = Kokkos::DefaultExecutionSpace;
  const int n = 100'000;
  const Kokkos::View<int*> keys("keys", n);
  Kokkos::parallel_scan(n, [=](int i, int& count, bool final) {
    if (final) keys(i) = n - count;
    ++count;
  });
  Kokkos::sort(keys);

  const Kokkos::View<int*> by_worker("by worker", 3);
  const Kokkos::Experimental::ScatterView<int*> counts(by_worker);
  Kokkos::parallel_for(30, [=](int) { counts.access()(Space::impl_hardware_thread_id()) += 1; });
  Kokkos::Experimental::contribute(by_worker, counts);

  int ranks = 0;
  Kokkos::parallel_reduce(
      Kokkos::TeamPolicy<>(5, 3), [](const auto& team, int& sum) { sum += team.team_scan(1); },
      ranks);
  const auto parts = Kokkos::Experimental::partition_space(Space(), 2, 1);
  std::printf("%s: keys %d to %d, last worker %d, ranks %d, part %d\n", Space::name(), keys(0),
              keys(n - 1), by_worker(2), ranks, parts[0].impl_thread_pool_size());
}
