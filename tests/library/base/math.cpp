// The maths functions, numeric traits and bit operations.
#include <algorithm>
#include <bit>
#include <cstdint>

#include "support/in_kernel.hpp"

static_assert(Kokkos::byteswap<const std::uint16_t>(0x1234) == 0x3412);

namespace {

template <class T>
constexpr bool has_infinity = requires { Kokkos::Experimental::infinity<T>::value; };

static_assert(has_infinity<const float> && !has_infinity<int> && !has_infinity<void*>);
static_assert(Kokkos::finite_min_v<double> == -Kokkos::Experimental::finite_max_v<double>);
static_assert(Kokkos::epsilon_v<float> == 0x1p-23F && Kokkos::digits_v<unsigned> == 32);

static_assert(std::is_same_v<decltype(Kokkos::sqrt(1.F)), float>);
static_assert(std::is_same_v<decltype(Kokkos::sqrt(1)), double>);
static_assert(std::is_same_v<decltype(Kokkos::pow(1.F, 1)), double>);
static_assert(std::is_same_v<decltype(Kokkos::hypot(1.F, 1.F, 1.F)), float>);
static_assert(std::is_same_v<decltype(Kokkos::abs(1L)), long>);

static_assert(Kokkos::bit_ceil(5U) == 8 && Kokkos::popcount(255UL) == 8);

struct Proxy {
  KOKKOS_FUNCTION operator double() const { return 4; }
};

KOKKOS_FUNCTION bool near(double a, double b) {
  return Kokkos::abs(a - b) <= 1e-15 * Kokkos::abs(b);
}

using BitAnswers = Kokkos::Array<std::uint64_t, 11>;

#define BIT_ANSWERS(NAMESPACE, x, count)                                                       \
  BitAnswers {                                                                                 \
    std::uint64_t(NAMESPACE::popcount(x)), std::uint64_t(NAMESPACE::bit_width(x)),             \
        std::uint64_t(NAMESPACE::countl_zero(x)), std::uint64_t(NAMESPACE::countl_one(x)),     \
        std::uint64_t(NAMESPACE::countr_zero(x)), std::uint64_t(NAMESPACE::countr_one(x)),     \
        NAMESPACE::has_single_bit(x), NAMESPACE::bit_floor(x), NAMESPACE::bit_ceil(T(x >> 1)), \
        NAMESPACE::rotl(x, count), NAMESPACE::rotr(x, count)                                   \
  }

// Every run of ones in a 64-bit word, cut down to T.
template <class T>
KOKKOS_FUNCTION T bit_pattern(int i) {
  return static_cast<T>(~0ULL >> i / 64 << i % 64);
}

template <class Space, class T>
void check_bits_against_std() {
  constexpr int patterns = 64 * 64;
  const Kokkos::View<BitAnswers*, Space> answers("answers", patterns);
  Kokkos::parallel_for(
      Kokkos::RangePolicy<Space>(0, patterns),
      KOKKOS_LAMBDA(int i) { answers(i) = BIT_ANSWERS(Kokkos, bit_pattern<T>(i), i % 141 - 70); });
  const auto got = on_host(answers);
  int wrong = 0;
  for (int i = 0; i < patterns; ++i) {
    wrong += got(i) != BIT_ANSWERS(std, bit_pattern<T>(i), i % 141 - 70);
  }
  CHECK(wrong == 0);
}

}  // namespace

TEST_ON_EACH_SPACE("maths functions take integers, mixed types and proxies") {
  check_in_kernel<TestType>(KOKKOS_LAMBDA(int zero, int& failed) {
    const int four = zero + 4;
    int exponent = 0;
    EXPECT(Kokkos::sqrt(four) == 2 && near(Kokkos::pow(0.5F, four), 0.0625));
    EXPECT(Kokkos::fmax(four, 4.5F) == 4.5 && Kokkos::fma(four, 2.F, 1.) == 9);
    EXPECT(Kokkos::frexp(four, &exponent) == 0.5 && exponent == 3);
    EXPECT(Kokkos::lround(four + 0.5) == 5);
    EXPECT(Kokkos::llround(-0.5F - four) == -5 && Kokkos::lrint(four + 0.5) == 4);
    EXPECT(Kokkos::llrint(four) == 4 && Kokkos::lroundf(2.5F) == 3 && Kokkos::lround(Proxy()) == 4);
    EXPECT(near(Kokkos::atan2(four, four), Kokkos::numbers::pi / 4));
    EXPECT(near(Kokkos::rsqrt(four), 0.5) && Kokkos::rcpf(four) == 0.25F);
    EXPECT(Kokkos::sqrt(Proxy()) == 2 && near(Kokkos::pow(Proxy(), 2), 16));
    EXPECT(near(Kokkos::hypot(2e300, 3e300, (four + 2) * 1e300), 7e300));
  });
}

TEST_ON_EACH_SPACE("ldexp takes an integer") {
  // SYCL's CPU device lacks the function at this sub-group width.
  const char* const width = std::getenv("CL_CONFIG_CPU_VECTORIZER_MODE");
  if (TestType::backend.device_code && width != nullptr && std::string(width) == "32") return;
  check_in_kernel<TestType>(
      KOKKOS_LAMBDA(int zero, int& failed) { EXPECT(Kokkos::ldexp(zero + 4, 2) == 16); });
}

TEST_ON_EACH_SPACE("floating-point values are classified and compared") {
  check_in_kernel<TestType>(KOKKOS_LAMBDA(int zero, int& failed) {
    const double nan = Kokkos::quiet_NaN_v<double> + zero;
    const double smallest = Kokkos::norm_min_v<double> + zero;
    EXPECT(Kokkos::fpclassify(nan) == FP_NAN && Kokkos::fpclassify(zero) == FP_ZERO);
    EXPECT(Kokkos::fpclassify(-Kokkos::infinity_v<float> + zero) == FP_INFINITE);
    EXPECT(Kokkos::isnormal(smallest) && Kokkos::fpclassify(smallest / 2) == FP_SUBNORMAL);
    EXPECT(Kokkos::isunordered(nan, 1) && !Kokkos::islessgreater(nan, 1));
    EXPECT(Kokkos::isless(zero, 0.5F) && !Kokkos::isgreaterequal(zero, 0.5F));
  });
}

TEST_CASE("unqualified calls are unambiguous when both Kokkos and std are in use") {
  using namespace Kokkos;
  using namespace std;
  const double x = 4;
  CHECK(sqrt(x) + sqrt(4.F) + sqrt(4) + sqrtf(4) == 8);
  CHECK(pow(x, x) + pow(x, 2) + hypot(x, 3.) + abs(-x) + abs(-1) == 282);
  CHECK(min(x, 1.) + max({1., x}) + clamp(x, 0., 2.) == 7);
  CHECK((!isnan(x) && isnormal(x)));
}

TEST_ON_EACH_SPACE("bit operations agree with <bit>") {
  check_bits_against_std<TestType, std::uint8_t>();
  check_bits_against_std<TestType, std::uint32_t>();
  check_bits_against_std<TestType, std::uint64_t>();
  check_in_kernel<TestType>(KOKKOS_LAMBDA(int zero, int& failed) {
    EXPECT(Kokkos::byteswap(0x01020380 + zero) == static_cast<int>(0x80030201));
    EXPECT(Kokkos::bit_cast<float>(0x3f800000 + zero) == 1);
    const std::int16_t halves[] = {-1, static_cast<std::int16_t>(zero - 1)};
    EXPECT(Kokkos::bit_cast<std::int32_t>(halves) == -1);
    EXPECT(Kokkos::Experimental::rotl_builtin(1U, zero - 1) == 0x80000000);
  });
}

TEST_ON_EACH_SPACE("a constant NaN is no infinity") {
  check_in_kernel<TestType>(KOKKOS_LAMBDA(int, int& failed) {
    EXPECT(!Kokkos::isinf(Kokkos::quiet_NaN_v<float>) &&
           !Kokkos::isinf(Kokkos::quiet_NaN_v<double>));
    EXPECT(Kokkos::isinf(Kokkos::infinity_v<float>) && !Kokkos::isinf(Proxy{}) &&
           !Kokkos::isinf(1));
  });
}
