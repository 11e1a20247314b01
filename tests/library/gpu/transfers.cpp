// The copies and results that take a way of their own on a GPU.
#include "runtime/driver.hpp"
#include "support/kokkos.hpp"

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <vector>

namespace {

using Gpu = Kokkos::DefaultExecutionSpace;
using Kokkos::HostSpace;
using Kokkos::View;

template <class T, class To, class From>
void check_change_of_layout(int rows, int planes, int columns) {
  CAPTURE(sizeof(T), rows, planes, columns);
  const View<T***, From, HostSpace> source("source", rows, planes, columns);
  std::iota(source.data(), source.data() + source.size(), T{1});
  const View<T***, To, HostSpace> expected("expected", rows, planes, columns);
  Kokkos::deep_copy(expected, source);

  const View<T***, To> changed("changed", rows, planes, columns);
  Kokkos::deep_copy(changed, Kokkos::create_mirror_view_and_copy(Gpu(), source));
  const auto found = Kokkos::create_mirror_view_and_copy(HostSpace(), changed);
  CHECK(std::equal(found.data(), found.data() + found.size(), expected.data()));
}

struct Stamp {
  View<int*, Kokkos::SharedHostPinnedSpace> marks;
  int round;

  KOKKOS_FUNCTION void operator()(int i, long& sum) const {
    marks(i) = round;
    sum += round;
  }
};

}  // namespace

TEST_CASE("a change of layout is exact in whole squares and in parts of them") {
  using Kokkos::LayoutLeft;
  using Kokkos::LayoutRight;
  for (const int rows : {15, 16, 64, 193}) {
    check_change_of_layout<std::int32_t, LayoutLeft, LayoutRight>(rows, 1, 131);
    check_change_of_layout<std::int64_t, LayoutLeft, LayoutRight>(rows, 3, 64);
    check_change_of_layout<std::int64_t, LayoutRight, LayoutLeft>(rows, 5, 65);
  }
}

TEST_CASE("a large copy to and from ordinary host memory arrives whole") {
  for (const std::size_t count :
       {std::size_t{1} << 19, std::size_t{1'300'001}, std::size_t{19'000'003}}) {
    CAPTURE(count);
    const View<int*, HostSpace> sent("sent", count);
    const View<int*, HostSpace> returned("returned", count + 1);
    std::iota(sent.data(), sent.data() + count, 1);
    const View<int*> on_gpu("on GPU", count);
    Kokkos::deep_copy(Gpu(), on_gpu, sent);
    Kokkos::deep_copy(Kokkos::subview(returned, Kokkos::make_pair(std::size_t{0}, count)), on_gpu);
    CHECK(std::equal(sent.data(), sent.data() + count, returned.data()));
    CHECK(returned(count) == 0);
  }
}

TEST_CASE("when a reduction returns its result, the host sees all else that it wrote") {
  for (const int count : {1, 1000, 1025, 70'000}) {
    Stamp stamp{decltype(Stamp::marks)("marks", count), 0};
    int stale = 0;
    for (stamp.round = 1; stamp.round <= 200; ++stamp.round) {
      long sum = 0;
      Kokkos::parallel_reduce(count, stamp, sum);
      for (int i = count - 1; i >= 0; --i) stale += stamp.marks(i) != stamp.round ? 1 : 0;
      REQUIRE(sum == long{count} * stamp.round);
    }
    CHECK(stale == 0);
  }
}

TEST_CASE("a mirror stays pageable, and can still be reused as soon as each copy returns") {
  const View<int*> on_gpu("on GPU", 3'000'001);
  for (int life = 0; life < 2; ++life) {
    const auto mirror = Kokkos::create_mirror(HostSpace(), on_gpu);
    for (int round = 1; round <= 6; ++round) {
      std::fill_n(mirror.data(), mirror.size(), round);
      Kokkos::deep_copy(Gpu(), on_gpu, mirror);
      std::fill_n(mirror.data(), mirror.size(), -1);
      Kokkos::deep_copy(Gpu(), mirror, on_gpu);
      CHECK(std::count(mirror.data(), mirror.data() + mirror.size(), round) == 3'000'001);
    }
    CHECK(Kokkos::detail::driver::is_pageable(mirror.data()));
  }
}

TEST_CASE("memory that the program has freed goes back to the driver", "[alone]") {
  const std::size_t before = Kokkos::detail::driver::free_device_bytes();
  if (before == Kokkos::detail::driver::unknown_bytes) return;
  {
    std::vector<View<char*>> views;
    views.reserve(32);
    for (int n = 0; n < 32; ++n) views.emplace_back("view", 64 << 20);
  }
  CHECK(Kokkos::detail::driver::free_device_bytes() + (std::size_t{1} << 30) > before);
}
