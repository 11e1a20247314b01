// Values that are stale, were never written, or lie in freed memory.
#include <Kokkos_DualView.hpp>
#include <vector>

#include "cases.hpp"

namespace {

using Dual = Kokkos::DualView<double*>;

Reals unwritten(const char* label) {
  return Reals(Kokkos::view_alloc(Kokkos::WithoutInitializing, label), n);
}

}  // namespace

// Finds: stale unsynced - (4)
MISTAKE(no_sync) {
  const Dual dual("unsynced", n);
  const auto& x = dual.view_device();
  Kokkos::parallel_for(
      n, KOKKOS_LAMBDA(int i) {
        x(i) = i;  // <-
      });
  dual.modify_device();
  if (!wrong) dual.sync_host();
  use(dual.view_host()(4));  // <-
}

// Finds: stale unmarked read_device (6)
MISTAKE(no_modify) {
  const Dual dual("unmarked", n);
  dual.view_host()(6) = 1;  // <-
  if (!wrong) dual.modify_host();
  dual.sync_device();
  const auto& x = dual.view_device();
  double total = 0;
  Kokkos::parallel_reduce(
      "read_device", n,
      KOKKOS_LAMBDA(int i, double& sum) {
        sum += x(i);  // <-
      },
      total);
}

// Finds: stale resized - (2)
MISTAKE(no_sync_after_resize) {
  Dual dual("resized", n);
  Kokkos::deep_copy(dual.view_device(), 3.0);
  dual.resize(2 * n);
  if (!wrong) dual.sync_host();
  use(dual.view_host()(2));  // <-
}

// Finds: uninitialised sums add_up (0)
MISTAKE(added_to_before_it_is_set) {
  const Reals sums = unwritten("sums");
  if (!wrong) Kokkos::deep_copy(sums, 0.0);
  Kokkos::parallel_for(
      "add_up", n, KOKKOS_LAMBDA(int i) {
        sums(i) += i;  // <-
      });
}

// Finds: uninitialised floats double_up (0)
MISTAKE(arithmetic_on_floats) {
  const Kokkos::View<float*> x(Kokkos::view_alloc(Kokkos::WithoutInitializing, "floats"), n);
  if (!wrong) Kokkos::deep_copy(x, 1.5F);
  Kokkos::parallel_for(
      "double_up", n, KOKKOS_LAMBDA(int i) {
        x(i) *= 2;  // <-
      });
}

// Finds: uninitialised partial_mirror - (99)
MISTAKE(one_element_left_out) {
  const Kokkos::View<float*> x(Kokkos::view_alloc(Kokkos::WithoutInitializing, "partial"), n);
  Kokkos::parallel_for(wrong ? n - 1 : n, KOKKOS_LAMBDA(int i) { x(i) = 1; });
  const auto on_host = Kokkos::create_mirror_view(x);
  Kokkos::deep_copy(on_host, x);
  for (int i = 0; i < n; ++i) use(on_host(i));  // <-
}

// Finds: uninitialised source pass_on (0)
MISTAKE(copied_and_then_used) {
  const Reals source = unwritten("source");
  const Reals copy("copy", n);
  Kokkos::parallel_for(
      "pass_on", n, KOKKOS_LAMBDA(int i) {
        copy(i) = source(i);  // <-
      });
  if (!wrong) Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { copy(i) = 0; });
  Kokkos::parallel_for(
      n, KOKKOS_LAMBDA(int i) {
        copy(i) *= 2;  // <-
      });
}

// Finds: freed owner use_late (0)
MISTAKE(unmanaged_view_outlives_its_memory) {
  Reals owner("owner", n);
  const Kokkos::View<double*, Kokkos::MemoryUnmanaged> borrowed = owner;
  if (wrong) owner = Reals();  // <-
  const Reals next("next", n);
  Kokkos::parallel_for(
      "use_late", n, KOKKOS_LAMBDA(int i) {
        next(i) = borrowed(i);  // <-
      });
}

// Finds: freed grown - (1)
MISTAKE(pointer_outlives_a_resize) {
  Kokkos::View<double*, Kokkos::HostSpace> x("grown", n);
  const double* data = x.data();
  Kokkos::resize(x, 2 * n);  // <-
  if (!wrong) data = x.data();
  use(data[1]);  // <-
}

// Finds: freed - - "byte 0"
MISTAKE(unmanaged_view_outlives_a_vector) {
  std::vector<double> values(n, 1.0);
  const Kokkos::View<double*, Kokkos::HostSpace> wrapper(values.data(), n);
  if (wrong) values.resize(1000);             // <-
  Kokkos::deep_copy(Reals("x", n), wrapper);  // <-
}

// Finds: freed - - "byte 24"
MISTAKE(unmanaged_view_outlives_an_array) {
  auto* const values = new double[n]{};
  const Kokkos::View<double*, Kokkos::HostSpace> wrapper(values, n);
  if (wrong) delete[] values;  // <-
  use(wrapper(3));             // <-
  if (!wrong) delete[] values;
}

NO_MISTAKE(written_where_no_hook_sees_it) {
  const Kokkos::View<double*, Kokkos::HostSpace> x(
      Kokkos::view_alloc(Kokkos::WithoutInitializing, "x"), n);
  fill_with_ones(x.data(), n);
  use(x(5));
}

NO_MISTAKE(old_values_that_are_still_right) {
  const Dual dual("dual", n);
  Kokkos::deep_copy(dual.view_host(), 1.0);
  Kokkos::deep_copy(dual.view_device(), 1.0);
  use(dual.view_host()(0));
  const auto& x = dual.view_device();
  Kokkos::parallel_for(n / 2, KOKKOS_LAMBDA(int i) { x(i) = 2; });
  dual.modify_device();
  use(dual.view_host()(n - 1));
}
