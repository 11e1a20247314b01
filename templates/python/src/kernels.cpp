// The kernels, as C functions for Python to call. `guarded` turns an exception into a status,
// `view_from` checks a View's type, rank, layout and space, and KOKKOS_EXPORT_SIGNATURE lets Python
// check the other arguments.
#include <Kokkos_Bindings.hpp>
#include <stdexcept>

using Kokkos::Bindings::guarded;
using Kokkos::Bindings::view_from;

// LayoutStride takes any plate: NumPy's order, a GPU's, or a slice of either.
template <class T>
using Plate = Kokkos::View<T**, Kokkos::LayoutStride>;
using Points = Kokkos::MDRangePolicy<Kokkos::Rank<2>>;

// One step of the heat equation on a plate whose edges keep their temperatures. `rate` is the
// diffusivity times the time step, over the square of the spacing.
extern "C" kokkos_status heat_step(const kokkos_view* next_handle, const kokkos_view* now_handle,
                                   double rate) {
  return guarded([&] {
    const auto next = view_from<Plate<double>>(next_handle);
    const auto u = view_from<Plate<const double>>(now_handle);
    const int rows = u.extent_int(0);
    const int columns = u.extent_int(1);
    if (next.extent_int(0) != rows || next.extent_int(1) != columns || next.data() == u.data())
      throw std::invalid_argument("heat_step needs two different Views of one shape.");
    Kokkos::parallel_for(
        "heat_step", Points({0, 0}, {rows, columns}), KOKKOS_LAMBDA(int i, int j) {
          double change = 0;
          if (i > 0 && i < rows - 1 && j > 0 && j < columns - 1)
            change = u(i - 1, j) + u(i + 1, j) + u(i, j - 1) + u(i, j + 1) - 4 * u(i, j);
          next(i, j) = u(i, j) + rate * change;
        });
  });
}
KOKKOS_EXPORT_SIGNATURE(heat_step)

extern "C" kokkos_status total_heat(const kokkos_view* plate_handle, double* total) {
  return guarded([&] {
    const auto u = view_from<Plate<const double>>(plate_handle);
    Kokkos::parallel_reduce(
        "total_heat", Points({0, 0}, {u.extent(0), u.extent(1)}),
        KOKKOS_LAMBDA(int i, int j, double& sum) { sum += u(i, j); }, *total);
  });
}
KOKKOS_EXPORT_SIGNATURE(total_heat)
