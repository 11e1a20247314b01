// io_samples write|read|images|memory: the library's side of peers_test.py, in the current folder
// and on the default execution space. Both sides know the same formulas for the elements.
#include <Kokkos_IO.hpp>

#include <sys/resource.h>

#include <complex>
#include <cstdint>
#include <cstdio>
#include <limits>
#include <stdexcept>
#include <string>

namespace {

namespace IO = Kokkos::IO;
using Kokkos::LayoutLeft;
using Kokkos::LayoutRight;
using Kokkos::View;

struct Particle {
  float mass;
  std::int32_t id;
  bool operator==(const Particle&) const = default;
};

template <class T>
T sample(int n) {
  if constexpr (std::is_same_v<T, bool>)
    return n % 3 == 1;
  else if constexpr (std::is_same_v<T, Particle>)
    return {static_cast<float>(n) / 2, n};
  else if constexpr (requires(T z) { z.imag(); })
    return T(static_cast<float>(n), static_cast<float>(1 - n));
  else
    return static_cast<T>(n - 5);
}

// Element (i, j, k) is sample(12 i + 4 j + k).
template <class T, class Layout>
View<T***, Layout> block() {
  T values[24];
  for (int n = 0; n < 24; ++n) values[n] = sample<T>(n);
  const View<T***, Layout> view("block", 2, 3, 4);
  Kokkos::deep_copy(view, View<T***, LayoutRight, Kokkos::HostSpace>(values, 2, 3, 4));
  return view;
}

template <class T, class Layout>
void check_block(const std::string& path) {
  T values[24];
  Kokkos::deep_copy(View<T***, LayoutRight, Kokkos::HostSpace>(values, 2, 3, 4),
                    IO::load_npy<View<T***, Layout>>(path));
  for (int n = 0; n < 24; ++n)
    if (values[n] != sample<T>(n)) throw std::runtime_error(path + " was misread");
  std::printf("%s\n", path.c_str());
}

template <class T>
void exchange(bool writes, const std::string& type) {
  if (writes) {
    IO::write_npy(type + "-C.npy", block<T, LayoutRight>());
    IO::write_npy(type + "-F.npy", block<T, LayoutLeft>());
    return;
  }
  for (const char* form : {"-C.npy", "-F.npy", "-swapped.npy", "-2.npy", "-3.npy"}) {
    check_block<T, LayoutRight>(type + form);
    check_block<T, LayoutLeft>(type + form);
  }
}

void exchange_all(bool writes) {
  exchange<bool>(writes, "bool");
  exchange<std::int8_t>(writes, "int8");
  exchange<std::int16_t>(writes, "int16");
  exchange<std::int32_t>(writes, "int32");
  exchange<std::int64_t>(writes, "int64");
  exchange<std::uint8_t>(writes, "uint8");
  exchange<std::uint16_t>(writes, "uint16");
  exchange<std::uint32_t>(writes, "uint32");
  exchange<std::uint64_t>(writes, "uint64");
  exchange<Kokkos::Experimental::half_t>(writes, "float16");
  exchange<float>(writes, "float32");
  exchange<double>(writes, "float64");
  exchange<long double>(writes, "longdouble");
  exchange<Kokkos::complex<float>>(writes, "complex64");
  exchange<std::complex<double>>(writes, "complex128");
  exchange<Particle>(writes, "struct");
}

void write_odd_shapes() {
  const View<double> scalar("scalar");
  Kokkos::deep_copy(scalar, 2.5);
  IO::write_npy("scalar.npy", scalar);
  IO::write_npy("empty.npy", View<double**>("empty", 3, 0));
  IO::write_npy("line.npy", Kokkos::subview(block<double, LayoutRight>(), 1, Kokkos::ALL, 2));
}

void write_images() {
  const auto numbers = block<double, LayoutRight>();
  IO::write_vti("points.vti",
                {numbers,
                 {"<θ> & \"φ\"", block<std::int16_t, LayoutLeft>()},
                 {"mask", block<bool, LayoutRight>()}},
                {.origin = {-1, 0, 0.1}, .spacing = {0.5, 1.0 / 3, 2}, .time = 1.25});
  IO::write_vti("cells.vti",
                {IO::Field::vectors("flow", block<float, LayoutLeft>()),
                 {"slice", Kokkos::subview(numbers, Kokkos::ALL, Kokkos::ALL, 1)}},
                {.spacing = {2, 3}, .cells = true});

  const auto plane = Kokkos::subview(numbers, 0, Kokkos::ALL, Kokkos::ALL);
  Kokkos::deep_copy(Kokkos::subview(plane, 2, 0), std::numeric_limits<double>::quiet_NaN());
  const auto [low, high] = IO::write_png("signed.png", plane);
  std::printf("%g %g\n", low, high);
  IO::write_png("given.png",
                Kokkos::subview(block<std::int16_t, LayoutLeft>(), 0, Kokkos::ALL, Kokkos::ALL),
                IO::ColorRange{0, 2});
}

long peak_mib() {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  return usage.ru_maxrss / 1024;
}

// Prints how far an array of 256 MiB raises the peak of the host's memory, and then its writing.
void measure_memory() {
  const long at_first = peak_mib();
  const View<double**> view("large", 8192, 4096);
  Kokkos::deep_copy(view, 1.5);
  const long before = peak_mib();
  IO::write_npy("/dev/null", view);
  IO::write_npy("/dev/null", Kokkos::subview(view, std::pair(1, 8191), std::pair(1, 4095)));
  IO::write_vti("/dev/null", {view});
  std::printf("%ld\n%ld\n", before - at_first, peak_mib() - before);
}

}  // namespace

int main(int argc, char** argv) {
  const Kokkos::ScopeGuard kokkos(argc, argv);
  const std::string task = argc == 2 ? argv[1] : "";
  if (task == "write") {
    exchange_all(true);
    write_odd_shapes();
  } else if (task == "read") {
    exchange_all(false);
  } else if (task == "images") {
    write_images();
  } else if (task == "memory") {
    measure_memory();
  } else {
    return 2;
  }
}
