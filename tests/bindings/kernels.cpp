// The one file of these tests that holds kernels.
#include "kernels.h"

#include <Kokkos_Bindings.hpp>
#include <cstdint>

using Kokkos::Bindings::guarded;
using Kokkos::Bindings::handle_to;
using Kokkos::Bindings::space_from;
using Kokkos::Bindings::view_from;

struct Particle {
  double mass;
  std::int32_t id;
};

kokkos_status axpy(const kokkos_instance* on, double a, const kokkos_view* x,
                   const kokkos_view* y) {
  return guarded([&] {
    const auto from = view_from<Kokkos::View<const double*, Kokkos::LayoutStride>>(x);
    const auto to = view_from<Kokkos::View<double*, Kokkos::LayoutStride>>(y);
    Kokkos::parallel_for(
        "axpy", Kokkos::RangePolicy<>(space_from(on), 0, to.size()),
        KOKKOS_LAMBDA(std::int64_t i) { to(i) += a * from(i); });
  });
}

kokkos_status scale(const kokkos_view* vector, double factor) {
  return guarded([&] {
    const auto x = view_from<Kokkos::View<double*>>(vector);
    Kokkos::parallel_for("scale", x.size(), KOKKOS_LAMBDA(std::int64_t i) { x(i) *= factor; });
  });
}
KOKKOS_EXPORT_SIGNATURE(scale)

kokkos_status increment_slowly(const kokkos_instance* on, const kokkos_view* vector) {
  return guarded([&] {
    const auto x = view_from<Kokkos::View<double*>>(vector);
    Kokkos::parallel_for(
        "increment", Kokkos::RangePolicy<>(space_from(on), 0, x.size()),
        KOKKOS_LAMBDA(std::int64_t i) {
          double step = 2;
          KOKKOS_IF_ON_DEVICE(
              (for (int n = 0; n < 1000000; ++n) step = Kokkos::sqrt(step + x(i) * 0);))
          x(i) += step > 0 ? 1 : 0;
        });
  });
}

kokkos_status number_matrix(const kokkos_view* matrix) {
  return guarded([&] {
    const auto a = view_from<Kokkos::View<std::int32_t**, Kokkos::LayoutLeft>>(matrix);
    Kokkos::parallel_for(
        "number", a.extent(0), KOKKOS_LAMBDA(int i) {
          for (int j = 0; j < a.extent_int(1); ++j) a(i, j) = 10 * i + j;
        });
  });
}

kokkos_status last_of_triple(const kokkos_view* triples, int i, float* value) {
  return guarded([&] {
    *value = view_from<Kokkos::View<const float* [3], Kokkos::HostSpace>>(triples)(i, 2);
  });
}

kokkos_status total_mass(const kokkos_view* particles, double* total) {
  return guarded([&] {
    const auto all = view_from<Kokkos::View<const Particle*>>(particles);
    Kokkos::parallel_reduce(
        "mass", all.size(), KOKKOS_LAMBDA(int i, double& sum) { sum += all(i).mass; }, *total);
  });
}

kokkos_status squares(int count, kokkos_view** result) {
  return guarded([&] {
    const Kokkos::View<std::int64_t*> values("squares", count);
    Kokkos::parallel_for("square", count, KOKKOS_LAMBDA(std::int64_t i) { values(i) = i * i; });
    *result = handle_to(values);
  });
}

namespace {

using HostVector = Kokkos::View<double*, Kokkos::HostSpace>;

HostVector& kept() {
  static HostVector vector;
  return vector;
}

}  // namespace

kokkos_status keep(const kokkos_view* vector) {
  return guarded([&] { kept() = vector ? view_from<HostVector>(vector) : HostVector(); });
}

kokkos_status kept_vector(kokkos_view** vector) {
  return guarded([&] { *vector = handle_to(kept()); });
}
