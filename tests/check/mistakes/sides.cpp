// Memory that the host or a kernel cannot reach.
#include <cstdio>
#include <cstring>
#include <fstream>
#include <memory>
#include <vector>

#include "cases.hpp"

namespace {

// A GPU's compiler takes the first lambda too: it captures `this`.
struct Solver {
  Reals u{"member", n};

  void step_with_this() {
    Kokkos::parallel_for("step", n, [this] KOKKOS_FUNCTION(int i) {
      u(i) += 1;  // <- captured_this
    });
  }
  void step_with_copy() {
    Kokkos::parallel_for("step", n, KOKKOS_CLASS_LAMBDA(int i) { u(i) += 1; });
  }
};

}  // namespace

// Finds: host-pointer member step -
MISTAKE(captured_this) {
  Solver on_stack;
  wrong ? on_stack.step_with_this() : on_stack.step_with_copy();
}

// Finds: host-pointer - scale -
MISTAKE(pointer_to_a_local_array) {
  const Reals x("x", n);
  const Kokkos::Array<double, 2> factors{first_of(std::vector{2.0}.data()), 3};
  const double* const pointer = factors.data();
  Kokkos::parallel_for(
      "scale", n, KOKKOS_LAMBDA(int i) {
        x(i) = wrong ? pointer[i % 2] : factors[i % 2];  // <-
      });
}

// Finds: host-pointer - weigh -
MISTAKE(captured_vector) {
  const Reals x("x", n);
  const std::vector<double> weights(n, 0.5);
  const Reals copied = ramp("copied");
  Kokkos::parallel_for(
      "weigh", n, KOKKOS_LAMBDA(int i) {
        x(i) = wrong ? weights[i] : copied(i);  // <-
      });
}

// Finds: wrong-side on_host gather (0)
MISTAKE(host_view_in_a_kernel) {
  const Kokkos::View<double*, Kokkos::HostSpace> on_host("on_host", n);
  const auto copied = Kokkos::create_mirror_view_and_copy(Device(), on_host);
  const Reals x("x", n);
  Kokkos::parallel_for(
      "gather", n, KOKKOS_LAMBDA(int i) {
        x(i) = wrong ? on_host(i) : copied(i);  // <-
      });
}

// Finds: wrong-side indexed - (9)
MISTAKE(device_view_on_the_host) {
  const Reals x = ramp("indexed");
  const auto on_host = Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), x);
  for (int i = 9; i < n; ++i) use(wrong ? x(i) : on_host(i));  // <-
}

// Finds: wrong-side moved - (0)
MISTAKE(data_given_to_memcpy) {
  const Reals x = ramp("moved");
  const auto on_host = Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), x);
  std::vector<double> copy(n);
  std::memcpy(copy.data(), wrong ? x.data() : on_host.data(), n * sizeof(double));  // <-
  use(copy[1]);
}

// Finds: wrong-side saved - (0)
MISTAKE(data_given_to_fwrite) {
  const Reals x("saved", 100000);
  const auto on_host = Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), x);
  std::FILE* const file = std::tmpfile();
  const double* const data = wrong ? x.data() : on_host.data();
  const std::size_t written = std::fwrite(data, sizeof(double), x.size(), file);  // <-
  if (written != x.size()) Kokkos::abort("the file is short");
  std::fclose(file);
}

// Finds: wrong-side streamed - (0)
MISTAKE(data_given_to_a_stream) {
  const Reals x("streamed", 100000);
  const auto on_host = Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), x);
  const auto* const bytes = reinterpret_cast<const char*>(wrong ? x.data() : on_host.data());
  std::ofstream("/dev/null").write(bytes, 100000);  // <-
}

// Finds: wrong-side lent - (2)
MISTAKE(data_given_to_a_library) {
  const Reals x = ramp("lent");
  const auto on_host = Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), x);
  use(first_of((wrong ? x.data() : on_host.data()) + 2));  // <-
}

// Finds: bounds row shift_right (100)
MISTAKE(index_out_of_bounds) {
  const Reals row("row", n);
  Kokkos::parallel_for(
      "shift_right", wrong ? n : n - 1, KOKKOS_LAMBDA(int i) {
        row(i + 1) = 1;  // <-
      });
}

// Finds: host-call - allocating -
MISTAKE(allocation_in_a_kernel) {
  Kokkos::parallel_for(
      "allocating", 1, KOKKOS_LAMBDA(int) {
        if (wrong) Reals("temporary", n);  // <-
      });
}

NO_MISTAKE(memory_that_a_gpu_has_too) {
  static constexpr double table[] = {1, 2, 3, 4};
  const Reals x("x", n);
  const Kokkos::View<double*, Kokkos::HostSpace> on_host("on_host", n);
  Kokkos::parallel_for(
      n, KOKKOS_LAMBDA(int i) {
        double local[4];
        fill_with_ones(local, 4);
        const std::unique_ptr<double[]> heap(new double[4]);
        fill_with_ones(heap.get(), 4);
        x(i) = table[i % 4] + local[i % 4] + heap[i % 4] + "text"[i % 4];
        KOKKOS_IF_ON_HOST((x(i) += on_host(i);))
      });
}
