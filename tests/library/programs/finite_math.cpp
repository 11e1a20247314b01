// Built with -ffinite-math-only, where an infinite identity would make Min and Max unsound.
#include <Kokkos_Core.hpp>

#include <limits>

int main() {
  const Kokkos::ScopeGuard guard;
  using Limits = std::numeric_limits<double>;
  static_assert(Kokkos::reduction_identity<double>::min() == Limits::max());
  static_assert(Kokkos::reduction_identity<double>::max() == Limits::lowest());

  double least = 0;
  double most = 0;
  Kokkos::parallel_reduce(
      Kokkos::RangePolicy<Kokkos::DefaultHostExecutionSpace>(3, 1000),
      [](int i, double& low, double& high) {
        low = Kokkos::min(low, 1.0 * i);
        high = Kokkos::max(high, -1.0 * i);
      },
      Kokkos::Min<double>(least), Kokkos::Max<double>(most));
  return least == 3 && most == -3 ? 0 : 1;
}
