// A heat solver for the tests of the advice of `kokkosctl profile`. Each argument adds one habit to
// its time loop. Those under "faults" must be named, and those under "sound" must not.
#include <Kokkos_Core.hpp>
#include <Kokkos_Sort.hpp>
#include <Kokkos_StdAlgorithms.hpp>
#include <chrono>
#include <set>
#include <string>
#include <utility>

namespace {

using Field = Kokkos::View<double**>;
using Box = Kokkos::MDRangePolicy<Kokkos::Rank<2>>;
constexpr int cells = 64;
constexpr int steps = 100;

void diffuse(const Field& next, const Field& u, const Field& conductivity) {
  Kokkos::parallel_for(
      "diffuse", Box({1, 1}, {cells - 1, cells - 1}), KOKKOS_LAMBDA(int i, int j) {
        const double neighbours = u(i - 1, j) + u(i + 1, j) + u(i, j - 1) + u(i, j + 1);
        next(i, j) = u(i, j) + conductivity(i, j) * (neighbours - 4 * u(i, j));
      });
}

void add(const char* label, const Field& to, double value) {
  Kokkos::parallel_for(
      label, Box({0, 0}, {cells, cells}),
      KOKKOS_LAMBDA(int i, int j) { to(i, j) += value * (1 + i + j); });
}

double total(const Field& u) {
  double sum = 0;
  Kokkos::parallel_reduce(
      "total", Box({0, 0}, {cells, cells}),
      KOKKOS_LAMBDA(int i, int j, double& partial) { partial += u(i, j); }, sum);
  return sum;
}

template <class Mirror>
void set_on_host(const Mirror& mirror, double value) {
  for (int i = 0; i < cells; ++i) {
    for (int j = 0; j < cells; ++j) mirror(i, j) = value;
  }
}

}  // namespace

int main(int argc, char** argv) {
  const Kokkos::ScopeGuard kokkos(argc, argv);
  const std::set<std::string, std::less<>> habits(argv + 1, argv + argc);
  const auto has = [&](const char* habit) { return habits.contains(std::string_view(habit)); };
  const Kokkos::DefaultExecutionSpace space;

  Field u("u", cells, cells);
  Field next("next", cells, cells);
  const Field conductivity("conductivity", cells, cells);
  const Field work("work", cells, cells);
  const Kokkos::View<double*> keys("keys", cells);
  const auto host_conductivity = Kokkos::create_mirror_view(conductivity);
  const auto host_work = Kokkos::create_mirror_view(work);
  set_on_host(host_conductivity, 0.2);
  Kokkos::deep_copy(conductivity, host_conductivity);
  add("start", u, 1);
  Kokkos::fence("one-off");

  double sum = 0;
  const Kokkos::Timer timer;
  for (int step = 0; step < steps; ++step) {
    diffuse(next, u, conductivity);
    std::swap(u, next);

    // Faults.
    if (has("fence between kernels")) {
      add("source", u, 1e-3);
      Kokkos::fence();
      add("sink", u, -1e-3);
    }
    if (has("fence after fence")) {
      Kokkos::fence("timed");
      Kokkos::fence("again");
      sum += timer.seconds();
    }
    if (has("fence after reduce")) {
      sum += total(u);
      space.fence("after total");
    }
    if (has("fences around copy")) {
      add("fill", work, 1);
      Kokkos::fence("before copy");
      Kokkos::deep_copy(host_work, work);
      Kokkos::fence("after copy");
    }
    if (has("constant copied")) Kokkos::deep_copy(conductivity, host_conductivity);
    if (has("copied twice")) {
      add("fill", work, 1);
      Kokkos::deep_copy(host_work, work);
      Kokkos::deep_copy(host_work, work);
    }
    if (has("temporary")) add("use", Field("scratch", cells, cells), 1);
    if (has("mirror")) sum += Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), u)(1, 1);

    // Sound.
    if (has("timers")) {
      Kokkos::fence("first");
      sum += timer.seconds();
      Kokkos::fence("second");
      sum += timer.seconds();
      add("source", u, 1e-3);
      Kokkos::fence("third");
      sum += static_cast<double>(std::chrono::steady_clock::now().time_since_epoch().count());
      add("sink", u, -1e-3);
    }
    if (has("queued copy")) {
      add("fill", work, 1);
      Kokkos::deep_copy(space, host_work, work);
      space.fence("copied");
      sum += host_work(1, 1);
    }
    if (has("restored")) {
      set_on_host(host_work, 1);
      Kokkos::deep_copy(work, host_work);
      add("consume", work, 1);
    }
    if (has("reset")) {
      Kokkos::deep_copy(work, conductivity);
      add("consume", work, 1);
    }
    if (has("updated now and then")) {
      if (step % 25 == 24) set_on_host(host_conductivity, 0.001 * step);
      Kokkos::deep_copy(conductivity, host_conductivity);
    }
    if (has("output") && step % 10 == 0) {
      sum += Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), u)(1, 1);
    }
    if (has("library calls")) {
      Kokkos::Experimental::fill("ones", space, keys, 1.0);
      Kokkos::sort(keys);
    }
  }
  return total(u) + sum > 0 ? 0 : 1;
}
