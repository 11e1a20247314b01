// Work that is still queued when something else uses its memory.
#include <Kokkos_Graph.hpp>
#include <cstring>
#include <vector>

#include "cases.hpp"

namespace {

template <class AnyView>
void fill(const char* kernel, const Device& on, const AnyView& x, int begin = 0, int end = n) {
  Kokkos::parallel_for(
      kernel, Kokkos::RangePolicy<>(on, begin, end), KOKKOS_LAMBDA(int i) { x(i) = i; });
}

}  // namespace

// Finds: fence shared produce (7)
MISTAKE(host_reads_shared_memory) {
  const SharedReals x("shared", n);
  Kokkos::parallel_for(
      "produce", n, KOKKOS_LAMBDA(int i) {
        x(i) = i;  // <-
      });
  Kokkos::parallel_for("look", n, KOKKOS_LAMBDA(int i) { use(x(i)); });
  if (!wrong) Kokkos::fence();
  use(x(7));  // <-
}

// Finds: fence pinned consume (3)
MISTAKE(host_overwrites_pinned_memory) {
  const PinnedReals x("pinned", n);
  const Reals y("y", n);
  for (int step = 0; step < 3; ++step) {
    x(3) = step;  // <-
    Kokkos::parallel_for(
        "consume", n, KOKKOS_LAMBDA(int i) {
          y(i) += x(i);  // <-
        });
    use(x(4));
    if (!wrong) Device().fence();
  }
}

// Finds: fence buffer pack (0)
MISTAKE(memcpy_from_shared_memory) {
  const SharedReals buffer("buffer", n);
  Kokkos::parallel_for(
      "pack", n, KOKKOS_LAMBDA(int i) {
        buffer(i) = i;  // <-
      });
  if (!wrong) Kokkos::fence();
  double copy[10];
  std::memcpy(copy, buffer.data(), sizeof copy);  // <-
  use(copy[9]);
}

// Finds: fence fetched_mirror - (5)
MISTAKE(target_of_an_asynchronous_copy) {
  const Reals x = ramp("fetched");
  const auto on_host = Kokkos::create_mirror_view(x);
  const Device device;
  Kokkos::deep_copy(device, on_host, x);  // <-
  if (!wrong) device.fence();
  use(on_host(5));  // <-
}

// Finds: fence - - -
MISTAKE(variable_of_an_asynchronous_copy) {
  const Reals x = ramp("x");
  double value = 0;
  Kokkos::deep_copy(Device(), value, Kokkos::subview(x, 3));  // <-
  if (!wrong) Kokkos::fence();
  use(value);  // <-
}

// Finds: fence result total ()
MISTAKE(result_of_a_reduction) {
  const Kokkos::View<double, Kokkos::SharedHostPinnedSpace> result("result");
  const auto add = KOKKOS_LAMBDA(int i, double& sum) { sum += i; };
  Kokkos::parallel_reduce("total", n, add, result);  // <-
  if (!wrong) Kokkos::fence();
  use(result());  // <-
}

// Finds: fence passed second (0)
MISTAKE(two_instances) {
  const auto instances = Kokkos::Experimental::partition_space(Device(), 1, 1);
  const Reals x("passed", n), y("y", n);
  Kokkos::parallel_for(
      "first", Kokkos::RangePolicy<>(instances[0], 0, n), KOKKOS_LAMBDA(int i) {
        x(i) = i;  // <-
      });
  instances[wrong ? 1 : 0].fence();
  Kokkos::parallel_for(
      "second", Kokkos::RangePolicy<>(instances[1], 0, n), KOKKOS_LAMBDA(int i) {
        y(i) = x(i);  // <-
      });
}

// Finds: fence zeroed early (0)
MISTAKE(initialised_on_another_instance) {
  const auto instances = Kokkos::Experimental::partition_space(Device(), 1, 1);
  const Reals x(Kokkos::view_alloc(instances[0], "zeroed"), n);  // <-
  Kokkos::parallel_for(
      "early", Kokkos::RangePolicy<>(instances[wrong ? 1 : 0], 0, n), KOKKOS_LAMBDA(int i) {
        x(i) = 1;  // <-
      });
}

// Finds: timer - timed -
MISTAKE(timer_over_queued_work) {
  const Reals x("x", n);
  const Kokkos::Timer timer;
  fill("timed", Device(), x);
  if (!wrong) Kokkos::fence();
  use(timer.seconds());  // <-
}

NO_MISTAKE(different_parts_of_one_view) {
  const auto instances = Kokkos::Experimental::partition_space(Device(), 1, 1);
  const SharedReals x("x", n);
  fill("left", instances[0], x, 0, 40);
  fill("right", instances[1], x, 41, n);
  x(40) = 1;
  instances[0].fence();
  use(x(39));
}

NO_MISTAKE(calls_that_wait) {
  const SharedReals x("x", n);
  const Reals y("y", n);
  fill("before a reduction", Device(), x);
  double sum = 0;
  Kokkos::parallel_reduce(n, KOKKOS_LAMBDA(int i, double& part) { part += y(i); }, sum);
  use(x(1));
  fill("before a copy", Device(), x);
  Kokkos::deep_copy(y, 1.0);
  use(x(2));

  std::vector<double> source(n);
  Kokkos::deep_copy(Device(), y, Kokkos::View<double*, Kokkos::HostSpace>(source.data(), n));
  source[0] = 1;
}

NO_MISTAKE(the_nodes_of_a_graph) {
  const auto instances = Kokkos::Experimental::partition_space(Device(), 1, 1);
  const SharedReals x("x", n);
  const auto add_one = KOKKOS_LAMBDA(int i) { x(i) += 1; };
  const Kokkos::Experimental::Graph<Device> graph(instances[0]);
  graph.root_node()
      .then_parallel_for(n, add_one)
      .then_parallel_for(Kokkos::RangePolicy<>(instances[1], 0, n), add_one)
      .then_host([x] { use(x(0)); })
      .then_parallel_for(n, add_one);
  graph.submit();
  instances[0].fence();
  use(x(1));
}
