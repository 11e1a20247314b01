// simd in kernels on each back end, with the build's own flags, and together with Views.
#include <Kokkos_SIMD.hpp>

#include <array>
#include <cstdint>
#include <type_traits>
#include <utility>

#include "checks.hpp"
#include "support/in_kernel.hpp"

namespace kx = Kokkos::Experimental;

static_assert(std::is_same_v<kx::simd<float, 1>, kx::basic_simd<float, kx::simd_abi::scalar>>);
static_assert(std::is_same_v<kx::native_simd_mask<int>, kx::native_simd<int>::mask_type>);
static_assert(kx::native_simd<int>::size() == kx::simd<double>::size());
static_assert(std::is_convertible_v<kx::simd_mask<double>, kx::native_simd_mask<int>>);
static_assert(std::is_same_v<decltype(std::declval<kx::simd<int>&>()[0]), int>);
static_assert(std::is_same_v<decltype(std::declval<kx::simd_mask<int>&>()[0]), bool>);
static_assert(std::is_trivially_copyable_v<kx::simd<double, 4>>);
static_assert(sizeof(kx::simd<double, 6>) == 6 * sizeof(double));
static_assert(std::is_convertible_v<kx::simd<int, 4>, kx::simd<double, 4>>);
static_assert(!std::is_convertible_v<kx::simd<double, 4>, kx::simd<float, 4>>);
static_assert(!std::is_convertible_v<kx::simd<int, 4>, kx::simd<std::uint64_t, 4>>);
#ifdef KOKKOSCTL_GPU
static_assert(kx::simd<float>::size() == 1);
#endif

TEST_ON_EACH_SPACE("simd operations match scalar code") {
  check_in_kernel<TestType>(KOKKOS_LAMBDA(int zero, int& failed) {
    for (unsigned seed = zero; seed < 20 && failed == 0; ++seed) {
      failed = checks::all_but_other_maths<kx::simd<double>, int>(seed);
      if (failed == 0) failed = checks::other_maths<kx::simd<double>>(seed);
      if (failed == 0) failed = checks::all_but_other_maths<kx::simd<std::uint32_t, 3>, int>(seed);
      if (failed == 0) failed = checks::all_but_other_maths<kx::simd<std::int64_t, 4>, int>(seed);
    }
  });
}

TEST_ON_EACH_SPACE("A masked loop covers a length that is no multiple of the width") {
  using Simd = kx::simd<double, 4>;
  constexpr int length = 1001, width = Simd::size();
  const Kokkos::View<double*, TestType> x("x", length + width);
  const Kokkos::View<Simd*, TestType> kept("kept", (length + width - 1) / width);
  Kokkos::deep_copy(x, -9.0);
  Simd total;
  Kokkos::parallel_reduce(
      Kokkos::RangePolicy<TestType>(0, kept.size()),
      KOKKOS_LAMBDA(int chunk, Simd& sum) {
        const int first = chunk * width;
        const Simd::mask_type mask([=](std::size_t i) { return first + int(i) < length; });
        kept(chunk) = Kokkos::sqrt(Kokkos::abs(kx::simd_partial_load(&x(first), mask)));
        kx::simd_partial_store(kept(chunk), &x(first), mask);
        sum += kept(chunk);
      },
      total);
  CHECK(kx::reduce(total) == 3 * length);
  CHECK(on_host(x)(length - 1) == 3);
  CHECK(on_host(x)(length) == -9);
  CHECK(kx::reduce(on_host(kept)(kept.size() - 1)) == 3);
}

TEST_ON_EACH_SPACE("Gathers and scatters follow a View's stride and extent") {
  const Kokkos::View<float**, Kokkos::LayoutRight, TestType> table("table", 5, 3);
  const auto column = Kokkos::subview(table, Kokkos::ALL, 1);
  const auto row = Kokkos::subview(table, 4, Kokkos::ALL);
  check_in_kernel<TestType>(KOKKOS_LAMBDA(int zero, int& failed) {
    const kx::simd<int, 4> indices([=](std::size_t i) { return zero + 2 * int(i); });
    kx::partial_scatter_to(indices + 10, column, indices);
    EXPECT(table(0, 1) == 10 && table(2, 1) == 12 && table(4, 1) == 14 && table(0, 2) == 0);
    EXPECT(kx::reduce(kx::partial_gather_from(column, indices)) == 36);
    EXPECT(kx::reduce(kx::partial_gather_from(row, indices - 1)) == 14);
    EXPECT(kx::reduce(kx::unchecked_gather_from(column, indices < 3, indices)) == 22);
  });
}

TEST_CASE("simd on the host takes containers, and its functions take numbers") {
  std::array<double, 3> cells{1, 2, 3};
  const kx::simd<std::int64_t, 2> indices([](std::size_t i) { return 2 - i; });
  kx::unchecked_scatter_from(kx::simd<double, 2>(7), cells, indices > 1, indices);
  CHECK(kx::reduce(kx::unchecked_gather_from(cells, indices), std::multiplies<>()) == 14);
  CHECK(kx::reduce(indices, indices > 2, std::plus<>(), 12) == 12);
  CHECK(kx::reduce(indices, indices > 1, std::bit_and<>()) == 2);

  double x = -1;
  kx::where(x < 0, x) = 4;
  kx::where(x < 0, x) *= 2;
  CHECK(kx::condition(kx::all_of(x > 0), x, 0.0) == 4);
}
