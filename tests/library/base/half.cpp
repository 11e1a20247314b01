// half_t and bhalf_t. There are few enough values to check every one.
#include "support/in_kernel.hpp"

namespace {

using Kokkos::Experimental::bhalf_t;
using Kokkos::Experimental::half_t;

static_assert(sizeof(half_t) == 2 && sizeof(bhalf_t) == 2 && std::is_trivially_copyable_v<half_t>);
static_assert(std::is_same_v<decltype(half_t() + 1), half_t>);
static_assert(std::is_same_v<decltype(half_t() + 1.F), float>);
static_assert(std::is_same_v<decltype(half_t() + bhalf_t()), float>);
static_assert(Kokkos::finite_max_v<half_t> == 65504 && Kokkos::denorm_min_v<half_t> == 0x1p-24);
static_assert(Kokkos::epsilon_v<half_t> == 0x1p-10 && Kokkos::epsilon_v<bhalf_t> == 0x1p-7);
static_assert(Kokkos::norm_min_v<bhalf_t> == Kokkos::norm_min_v<float>);

template <class Wide, class Half>
KOKKOS_FUNCTION bool rounds_to_nearest(Half low, Half high, Half even) {
  const auto middle = static_cast<Wide>((static_cast<double>(low) + static_cast<double>(high)) / 2);
  return Half(static_cast<Wide>(low)) == low && Half(middle) == even && Half(-middle) == -even &&
         Half(Kokkos::nextafter(middle, Wide(0))) == low &&
         Half(Kokkos::nextafter(middle, Kokkos::infinity_v<Wide>)) == high;
}

// As ldexp, which SYCL's CPU device lacks at a sub-group width of 32.
KOKKOS_FUNCTION double times_power_of_two(int value, int exponent) {
  return value * Kokkos::bit_cast<double>(static_cast<std::uint64_t>(1023 + exponent) << 52);
}

template <class Space, class Half>
void check_every_value() {
  constexpr int fraction_bits = Kokkos::digits_v<Half> - 1;
  const int greatest = Kokkos::bit_cast<std::uint16_t>(Kokkos::finite_max_v<Half>);
  int wrong = 0;
  Kokkos::parallel_reduce(
      Kokkos::RangePolicy<Space>(0, greatest),
      KOKKOS_LAMBDA(int bits, int& count) {
        const auto low = Kokkos::bit_cast<Half>(static_cast<std::uint16_t>(bits));
        const auto high = Kokkos::bit_cast<Half>(static_cast<std::uint16_t>(bits + 1));
        const int binade = Kokkos::max((bits >> fraction_bits) - 1, 0);
        const double value =
            times_power_of_two(bits - (binade << fraction_bits),
                               binade + Kokkos::min_exponent_v<Half> - 1 - fraction_bits);
        const Half even = bits % 2 == 0 ? low : high;
        count += low != value || Kokkos::nextafter(low, high) != high ||
                 Kokkos::nextafter(-high, high) != -low ||
                 !rounds_to_nearest<float>(low, high, even) ||
                 !rounds_to_nearest<double>(low, high, even);
      },
      wrong);
  CHECK(wrong == 0);
}

}  // namespace

TEST_ON_EACH_SPACE("every half has its value, and conversion rounds to the nearest, ties to even") {
  check_every_value<TestType, half_t>();
  check_every_value<TestType, bhalf_t>();
}

TEST_ON_EACH_SPACE("half arithmetic and maths") {
  check_in_kernel<TestType>(KOKKOS_LAMBDA(int zero, int& failed) {
    half_t x = 2048 + zero;
    EXPECT(x + 1 == 2048 && x + 1.F == 2049 && (x /= 512) == 4);
    EXPECT(x++ == 4);
    EXPECT(-x < 0.);
    EXPECT(sqrt(x - 1) == 2 && Kokkos::abs(-x) == 5 && Kokkos::fmax(x, 5.5) == 5.5);
    EXPECT(Kokkos::real(x) == 5 && Kokkos::imag(x) == 0);
    EXPECT(half_t(65519.F + zero) == 65504 && Kokkos::isinf(half_t(65520.F + zero)));
    EXPECT(Kokkos::isinf(bhalf_t(1e300 + zero)) && half_t(1e-300 + zero) == 0);
    EXPECT(Kokkos::isnan(half_t(Kokkos::quiet_NaN_v<float> + zero)));
    EXPECT(Kokkos::isnan(bhalf_t(Kokkos::bit_cast<float>(0x7f800001 + zero))));
    EXPECT(Kokkos::fpclassify(half_t(1e-5 + zero)) == FP_SUBNORMAL);
    EXPECT(Kokkos::reduction_identity<half_t>::max() == -Kokkos::infinity_v<float>);
    EXPECT(Kokkos::reduction_identity<bhalf_t>::prod() == 1);
  });
}
