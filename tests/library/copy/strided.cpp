// Copies and fills of every geometry, against plain loops. Whole buffers are compared, so a write
// to a gap between elements fails too.
#include <algorithm>
#include <cstring>
#include <numeric>
#include <random>
#include <vector>

#include "support/values.hpp"

namespace {

using Bytes = std::vector<unsigned char>;
using Extents = std::vector<std::size_t>;

template <std::size_t N>
struct Element {
  unsigned char bytes[N];
};

// An array of rank 8 within a buffer.
struct Geometry {
  Kokkos::LayoutStride layout{1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1};
  std::size_t first_byte = 0;
  std::size_t span = 1;

  std::size_t offset(std::size_t n) const {
    std::size_t sum = 0;
    for (std::size_t r = 0; r < 8; n /= layout.dimension[r++])
      sum += n % layout.dimension[r] * layout.stride[r];
    return sum;
  }
};

// Compact or with gaps, in any order of dimensions, at any alignment.
Geometry any_geometry(const Extents& extents, std::mt19937& random) {
  std::vector<std::size_t> order(extents.size());
  std::iota(order.begin(), order.end(), 0);
  if (random() % 2 == 0) std::shuffle(order.begin(), order.end(), random);
  const bool gaps = random() % 2 == 0;
  Geometry geometry;
  geometry.first_byte = random() % 2 == 0 ? 0 : random() % 17;
  for (const std::size_t r : order) {
    if (gaps && random() % 2 == 0) geometry.span += 1 + random() % 2;
    geometry.layout.dimension[r] = extents[r];
    geometry.layout.stride[r] = geometry.span;
    geometry.span *= extents[r];
  }
  return geometry;
}

Bytes noise(std::size_t count, std::mt19937& random) {
  Bytes bytes(count);
  for (auto& byte : bytes) byte = static_cast<unsigned char>(random());
  return bytes;
}

template <std::size_t N, class Space>
struct Array {
  Array(const Extents& extents, std::mt19937& random)
      : geometry(any_geometry(extents, random)),
        model(noise(geometry.first_byte + geometry.span * N + 16, random)),
        buffer("buffer", model.size()),
        view(reinterpret_cast<Element<N>*>(buffer.data() + geometry.first_byte), geometry.layout) {
    support::set_values(buffer, model);
  }

  unsigned char* element(std::size_t n) {
    return &model[geometry.first_byte + geometry.offset(n) * N];
  }
  bool agrees() const { return support::values(buffer) == model; }

  Geometry geometry;
  Bytes model;
  Kokkos::View<unsigned char*, Space> buffer;
  Kokkos::View<Element<N>********, Kokkos::LayoutStride, Space> view;
};

// The larger ones span several tiles and are shared among threads.
std::vector<Extents> shapes() {
  return {{},        {1},       {37},       {9001},      {5, 7},          {131, 70},
          {3, 3001}, {3001, 3}, {4, 1, 16}, {17, 66, 9}, {2, 3, 2, 4, 3}, {2, 3, 2, 2, 3, 2, 2, 3}};
}

constexpr int trials = 6;

template <std::size_t N, class To, class From>
void check_copies() {
  std::mt19937 random(N);
  for (const Extents& extents : shapes()) {
    for (int trial = 0; trial < trials; ++trial) {
      CAPTURE(N, extents, trial);
      Array<N, To> to(extents, random);
      Array<N, From> from(extents, random);
      for (std::size_t n = 0; n < to.view.size(); ++n)
        std::memcpy(to.element(n), from.element(n), N);
      if (trial % 2 == 0)
        Kokkos::deep_copy(to.view, from.view);
      else
        Kokkos::deep_copy(typename From::execution_space(), to.view, from.view);
      REQUIRE(to.agrees());
    }
  }
}

template <std::size_t N, class Space>
void check_fills() {
  std::mt19937 random(N);
  for (const Extents& extents : shapes()) {
    for (int trial = 0; trial < trials; ++trial) {
      CAPTURE(N, extents, trial);
      Array<N, Space> to(extents, random);
      Element<N> value;
      std::memcpy(&value, noise(N, random).data(), N);
      if (trial % 3 == 0) std::memset(&value, trial, N);
      for (std::size_t n = 0; n < to.view.size(); ++n) std::memcpy(to.element(n), &value, N);
      if (trial % 2 == 0)
        Kokkos::deep_copy(to.view, value);
      else
        Kokkos::deep_copy(Space(), to.view, value);
      REQUIRE(to.agrees());
    }
  }
}

template <class Space, std::size_t... N>
void check_sizes() {
  (check_copies<N, Space, Space>(), ...);
  (check_fills<N, Space>(), ...);
}

}  // namespace

TEST_ON_EACH_SPACE("copies and fills reach each element and no gap") {
  check_sizes<TestType, 1, 2, 4, 5, 8, 16, 24>();
}

TEMPLATE_TEST_CASE("a host changes the layout of whole squares, edges and strips", "", std::uint8_t,
                   float, Kokkos::complex<double>) {
  const int columns = GENERATE(7, 8, 9, 63, 200);
  constexpr int rows = 1091;
  const Kokkos::View<TestType**, Kokkos::LayoutRight, Kokkos::HostSpace> whole("from", rows, 200);
  const auto from = Kokkos::subview(whole, Kokkos::ALL, std::pair(0, columns));
  const Kokkos::View<TestType**, Kokkos::LayoutLeft, Kokkos::HostSpace> to("to", rows, columns);
  const auto number = [](std::int64_t n) { return TestType(static_cast<std::uint8_t>(n % 251)); };
  for (int n = 0; n < rows * columns; ++n) from(n % rows, n / rows) = number(n);
  Kokkos::deep_copy(to, from);
  CHECK(support::first_mismatch(to, number) == -1);
}

TEST_ON_EACH_SPACE("strided copies to and from the host") {
  using Host = Kokkos::DefaultHostExecutionSpace;
  check_copies<5, TestType, Host>();
  check_copies<5, Host, TestType>();
  check_copies<8, TestType, Host>();
  check_copies<8, Host, TestType>();
}

TEST_CASE("strided copies with pinned memory") {
  using Device = Kokkos::DefaultExecutionSpace;
  using Pinned = Kokkos::SharedHostPinnedSpace;
  check_copies<8, Pinned, Device>();
  check_copies<8, Device, Pinned>();
  check_copies<8, Kokkos::DefaultHostExecutionSpace, Pinned>();
}

TEST_ON_EACH_SPACE("a copy from beyond 4 GiB", "[.large]") {
  const Kokkos::View<char***, Kokkos::LayoutLeft, TestType> whole("whole", 4096, 33, 32768);
  const Kokkos::View<char**, Kokkos::LayoutLeft, TestType> slice("slice", 4096, 32768);
  Kokkos::deep_copy(Kokkos::subview(whole, Kokkos::ALL, 32, Kokkos::ALL), 7);
  Kokkos::deep_copy(Kokkos::subview(whole, 4095, 32, 32767), 9);
  Kokkos::deep_copy(slice, Kokkos::subview(whole, Kokkos::ALL, 32, Kokkos::ALL));
  const std::vector<char> copied = support::values(slice);
  CHECK(std::count(copied.begin(), copied.end(), 7) == std::ssize(copied) - 1);
  CHECK(copied.back() == 9);
}

TEST_ON_EACH_SPACE("a fill of nearly 2^31 elements", "[.large]") {
  constexpr std::int64_t count = 1960173568;
  const Kokkos::View<int*, TestType> ints(Kokkos::view_alloc(Kokkos::WithoutInitializing), count);
  Kokkos::deep_copy(ints, 1);
  std::int64_t sum = 0;
  Kokkos::parallel_reduce(
      Kokkos::RangePolicy<TestType>(0, count),
      KOKKOS_LAMBDA(std::int64_t i, std::int64_t& part) { part += ints(i); }, sum);
  CHECK(sum == count);
}
