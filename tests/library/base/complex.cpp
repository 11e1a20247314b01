// Kokkos::complex, with std::complex as the reference.
#include <complex>
#include <sstream>
#include <vector>

#include "support/complex_reference.hpp"
#include "support/in_kernel.hpp"

namespace {

using Complex = Kokkos::complex<double>;

static_assert(std::is_trivially_copyable_v<Complex> && alignof(Complex) == 16);
static_assert(std::is_same_v<decltype(Kokkos::complex<float>() * 2), Kokkos::complex<float>>);
static_assert(std::is_same_v<decltype(Kokkos::complex<float>() * 2.), Complex>);
static_assert(std::is_same_v<decltype(Kokkos::pow(Kokkos::complex<float>(), 2)), Complex>);
static_assert(Complex(1, 2) * Complex(3, 4) / Complex(3, 4) == Complex(1, 2));

}  // namespace

TEST_ON_EACH_SPACE("complex functions are accurate, on both sides of each branch cut") {
  std::vector<Complex> points;
  for (const double x : {0., 1e-200, 1e-9, 0.3, 1., 1.000001, 2.5, 400., 1e200}) {
    for (const double y : {0., 1e-200, 1e-9, 0.7, 1., 3., 400., 1e200}) {
      points.insert(points.end(), {{x, y}, {x, -y}, {-x, y}, {-x, -y}});
    }
  }
  const Kokkos::View<Complex*, TestType> inputs("inputs", points.size());
  Kokkos::deep_copy(inputs,
                    Kokkos::View<Complex*, Kokkos::HostSpace>(points.data(), points.size()));
  using Values = Kokkos::Array<Complex, complex_function_count>;
  const Kokkos::View<Values*, TestType> outputs("outputs", points.size());
  Kokkos::parallel_for(
      Kokkos::RangePolicy<TestType>(0, points.size()),
      KOKKOS_LAMBDA(int i) { outputs(i) = EVERY_COMPLEX_FUNCTION(inputs(i)); });

  const auto got = on_host(outputs);
  for (std::size_t i = 0; i < points.size(); ++i) {
    const std::complex<double> z = points[i];
    const auto expected = standard_complex_functions(z);
    for (int function = 0; function < complex_function_count; ++function) {
      const std::complex<double> want = expected[function];
      const std::complex<double> have = got(i)[function];
      if (!std::isfinite(std::abs(want))) continue;
      CAPTURE(z, function, want, have);
      CHECK(std::abs(have - want) <= 2e-15 * std::abs(want));
    }
  }
}

TEST_ON_EACH_SPACE("complex arithmetic") {
  const std::complex<double> captured(3, 4);
  check_in_kernel<TestType>(KOKKOS_LAMBDA(int zero, int& failed) {
    const Complex z(1 + zero, 2);
    EXPECT(z + 1 == Complex(2, 2) && 1 - z == Complex(0, -2) && 2.F * z == z + z);
    EXPECT(captured * z == Complex(-5, 10) && 5 / z == Kokkos::conj(z) && z != 1);
    EXPECT(Kokkos::abs(z * 1e300 / (z * 1e300) - 1) < 1e-15);
    EXPECT(Kokkos::abs(Kokkos::pow(z, 2) - z * z) < 1e-14);
    EXPECT(Kokkos::abs(Kokkos::pow(z, z) - Kokkos::exp(z * Kokkos::log(z))) < 1e-14);
    EXPECT(Kokkos::pow(z - z, z) == 0 && Kokkos::pow(z - z, 0) == 1);
    Complex square = z;
    square *= square;
    const auto [re, im] = square;
    EXPECT(re == -3 && im == 4);
  });
}

TEST_ON_EACH_SPACE("complex results that can be represented neither overflow nor vanish") {
  check_in_kernel<TestType>(KOKKOS_LAMBDA(int zero, int& failed) {
    const auto near = [](Complex have, double re, double im) {
      return Kokkos::abs(have.real() - re) <= 1e-13 * Kokkos::abs(re) &&
             Kokkos::abs(have.imag() - im) <= 1e-13 * Kokkos::abs(im);
    };
    const Complex huge(1.5e308 + zero, 1.5e308);
    const Complex tiny(0x3p-1074 + zero, 0x1p-1074);
    EXPECT(near(huge / Complex(2, 2), 7.5e307, 0) && near(huge / Complex(2, -2), 0, 7.5e307));
    EXPECT(near(huge / huge, 1, 0) && near(Complex(3e10, 0) / huge, 1e-298, -1e-298));
    EXPECT(near(tiny / Complex(0x2p-1074, 0x1p-1074), 1.4, -0.2));
    EXPECT(near(Complex(0x1p1023, 0x1p-1023) / Complex(0x1p677, 0x1p-677), 0x1p346, -0x1p-1008));

    using Single = Kokkos::complex<float>;
    EXPECT(Single(0x1p127F, 0x1p127F) / Single(2, 2) == Single(0x1p126F, 0));
    using Half = Kokkos::Experimental::half_t;
    Kokkos::complex<Half> half(Half(60000), Half(60000));
    half /= Kokkos::complex<Half>(Half(2), Half(2));
    EXPECT(half.real() == Half(30000) && half.imag() == Half(0));
    EXPECT(Kokkos::complex<int>(-5, 10) / Kokkos::complex<int>(3, 4) == Kokkos::complex<int>(1, 2));

    constexpr double eighth_turn = Kokkos::numbers::pi / 4;
    const double part = Kokkos::exp(709.) * (Kokkos::numbers::e * Kokkos::cos(eighth_turn));
    EXPECT(near(Kokkos::exp(Complex(710, eighth_turn)), part, part));
    const double more = part / 2 * Kokkos::exp(0.75);
    EXPECT(near(Kokkos::sinh(Complex(-710.75, eighth_turn)), -more, more));
    EXPECT(near(Kokkos::cosh(Complex(-710.75, eighth_turn)), more, -more));
    EXPECT(near(Kokkos::log(huge), Kokkos::log(1.5e308) + Kokkos::log(2.) / 2, eighth_turn));
    const Complex root = Kokkos::sqrt(huge);
    EXPECT(near(Kokkos::pow(huge, 0.5), root.real(), root.imag()));
  });
}

TEST_ON_EACH_SPACE("complex values reduce") {
  Complex product;
  Kokkos::parallel_reduce(
      Kokkos::RangePolicy<TestType>(0, 1003),
      KOKKOS_LAMBDA(int, Complex& partial) { partial *= Complex(0, 1); },
      Kokkos::Prod<Complex>(product));
  CHECK(product == Complex(0, -1));
}

TEST_CASE("complex converts to and from std::complex, and streams as it does") {
  Complex z = std::complex<double>(1.5, -2);
  std::complex<double> back;
  back = z;
  CHECK((back == std::complex<double>(1.5, -2) && back == z && z == back));

  std::stringstream text;
  text.width(10);
  text << z << " 7";
  CHECK(text.str() == "  (1.5,-2) 7");
  Complex read;
  text >> read >> z;
  CHECK((read == back && z == 7));
}
