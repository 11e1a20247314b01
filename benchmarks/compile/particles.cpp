// A file that uses the opt-in headers: it scatters random particles, sorts them by cell, and checks
// the cells' counts.
#include <Kokkos_Core.hpp>
#include <Kokkos_DualView.hpp>
#include <Kokkos_Random.hpp>
#include <Kokkos_ScatterView.hpp>
#include <Kokkos_Sort.hpp>
#include <Kokkos_StdAlgorithms.hpp>

namespace {

constexpr int particles = 10'000;
constexpr int cells = 50;

using Space = Kokkos::DefaultExecutionSpace;

Kokkos::View<int*> cells_of(const Kokkos::View<double*>& positions) {
  const Kokkos::View<int*> cell("cell", particles);
  Kokkos::parallel_for(
      "locate", particles,
      KOKKOS_LAMBDA(int i) { cell(i) = Kokkos::min(static_cast<int>(positions(i)), cells - 1); });
  return cell;
}

Kokkos::DualView<int*> count(const Kokkos::View<int*>& cell) {
  Kokkos::DualView<int*> counts("counts", cells);
  auto on_device = counts.view_device();
  const auto scatter = Kokkos::Experimental::create_scatter_view(on_device);
  Kokkos::parallel_for(
      "count", particles, KOKKOS_LAMBDA(int i) {
        auto access = scatter.access();
        access(cell(i)) += 1;
      });
  Kokkos::Experimental::contribute(on_device, scatter);
  counts.modify_device();
  counts.sync_host();
  return counts;
}

}  // namespace

int main(int argc, char** argv) {
  const Kokkos::ScopeGuard kokkos(argc, argv);
  const Kokkos::View<double*> positions("positions", particles);
  Kokkos::fill_random(positions, Kokkos::Random_XorShift64_Pool<>(1), double{cells});
  const auto cell = cells_of(positions);
  Kokkos::Experimental::sort_by_key(Space(), cell, positions);

  const auto counts = count(cell);
  const auto last = Kokkos::Experimental::count(Space(), cell, cells - 1);
  const bool right = Kokkos::Experimental::is_sorted(Space(), cells_of(positions)) && last > 0 &&
                     counts.view_host()(cells - 1) == last;
  return right ? 0 : 1;
}
