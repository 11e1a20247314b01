// The special functions, beside values that mpmath gave at 60 digits.
#include <array>
#include <limits>

#include "support/in_kernel.hpp"

namespace KE = Kokkos::Experimental;
using Z = Kokkos::complex<double>;

namespace {

KOKKOS_FUNCTION bool close(const Z& found, const Z& exact) {
  return Kokkos::abs(found - exact) <= 3e-14 * Kokkos::abs(exact);
}

struct Orders {
  Z z, first0, first1, second0, second1;
};

}  // namespace

TEST_ON_EACH_SPACE("Bessel and Hankel functions are right near 0, on the cut and far out") {
  const Orders j_and_y[] = {
      {{0.29999999999999999, 0.40000000000000002},
       {1.0166714726154616, -0.060520507243203394},
       {0.1573059127718329, 0.19716876785794377},
       {-0.49828380316155116, 0.67004212274731107},
       {-1.0149221870422681, 0.94851054681072826}},
      {{-3.0, 0.0},
       {-0.26005195490193344, 0.0},
       {-0.33905895852593646, 0.0},
       {0.37685001001279038, -0.52010390980386688},
       {-0.32467442479179998, -0.67811791705187292}},
      {{5.0, -7.0},
       {-4.8102804205865484, -150.89522574769054},
       {-143.86129792918898, -0.78988133310265959},
       {-150.89536218088156, 4.8100766544905749},
       {-0.78967246221353291, 143.86114853004848}},
      {{-25.0, 4.0},
       {2.880116971430835, -3.2351592430564017},
       {3.1718012524417336, 2.9333728963779194},
       {3.2327138384054839, 2.881679187225372},
       {-2.9317580003903735, 3.1742243714768815}},
      {{10000.0, 0.0},
       {-0.0070961603533888015, 0.0},
       {0.0036474507555295803, 0.0},
       {0.0036478055589866059, 8.4997083945337792e-163},
       {0.0070963427525364951, 8.2106326490294182e-97}},
  };
  for (const Orders& at : j_and_y) {
    CAPTURE(at.z);
    check_in_kernel<TestType>(KOKKOS_LAMBDA(int, int& failed) {
      EXPECT(close(KE::cyl_bessel_j0(at.z), at.first0) &&
             close(KE::cyl_bessel_j1(at.z), at.first1));
      EXPECT(close(KE::cyl_bessel_y0(at.z), at.second0) &&
             close(KE::cyl_bessel_y1(at.z), at.second1));
      const Z first0 = KE::cyl_bessel_h10(at.z), second0 = KE::cyl_bessel_h20(at.z);
      const Z first1 = KE::cyl_bessel_h11(at.z), second1 = KE::cyl_bessel_h21(at.z);
      EXPECT(close(first0 + second0, 2.0 * at.first0) &&
             close(first1 - second1, Z(0, 2) * at.second1));
      // The Wronskian also holds the one that is too small to show in those sums.
      EXPECT(at.z.real() < 0 ||
             close(first1 * second0 - first0 * second1, Z(0, -4) / Kokkos::numbers::pi / at.z));
    });
  }
}

TEST_ON_EACH_SPACE("modified Bessel functions are right in both half-planes") {
  const Orders i_and_k[] = {
      {{0.29999999999999999, 0.40000000000000002},
       {0.98168167474147517, 0.059470555276829604},
       {0.14268174222752728, 0.20266894281067745},
       {0.83067870997925903, -0.80298800591130178},
       {0.83077540116765603, -1.734969457550387}},
      {{-3.0, 0.0},
       {4.8807925858650241, 0.0},
       {-3.9533702174026094, 0.0},
       {0.034739504386279248, -15.33346213144909},
       {-0.040156431128194184, -12.419878831912721}},
      {{5.0, -7.0},
       {19.820522107663764, -4.6181041181772913},
       {18.938392290533698, -5.4345308715020741},
       {0.0010846395195628171, 0.0026403958300031871},
       {0.0010008504402188947, 0.0027802638476191989}},
      {{-25.0, 4.0},
       {-4085796045.9031365, 4027936825.8754183},
       {3992504968.5141985, -3961625904.1344096},
       {12654136741.294004, 12835906841.875519},
       {12445814836.699684, 12542824278.504955}},
  };
  for (const Orders& at : i_and_k) {
    CAPTURE(at.z);
    check_in_kernel<TestType>(KOKKOS_LAMBDA(int, int& failed) {
      EXPECT(close(KE::cyl_bessel_i0(at.z), at.first0) &&
             close(KE::cyl_bessel_i1(at.z), at.first1));
      EXPECT(close(KE::cyl_bessel_k0(at.z), at.second0) &&
             close(KE::cyl_bessel_k1(at.z), at.second1));
    });
  }
}

TEST_ON_EACH_SPACE("the error functions and the exponential integral are right") {
  const Kokkos::Array<Z, 3> errors[] = {
      {{Z{0.001, 0.002}, Z{0.0011283833044904183, 0.0022567590864395154},
        Z{0.99886862910417273, -0.0022527568416740275}}},
      {{Z{1.5, -0.59999999999999998}, Z{1.0236068672254986, -0.040382690656432026},
        Z{0.29582036285428382, 0.091443002635166445}}},
      {{Z{-2.0, 1.0}, Z{-1.0036063427256518, -0.011259006028815025},
        Z{-26.476058778199207, 30.308571116743307}}},
      {{Z{0.10000000000000001, 7.0}, Z{1.5115096455692485e+20, 2.8347166234304385e+19},
        Z{0.0011883327469052374, -0.081429970895348625}}},
      {{Z{9.0, 2.0}, Z{1.0, -2.1982097597798528e-35},
        Z{0.059455376682331676, -0.013060944632056783}}},
  };
  for (const auto& at : errors) {
    CAPTURE(at[0]);
    check_in_kernel<TestType>(KOKKOS_LAMBDA(int, int& failed) {
      EXPECT(close(KE::erf(at[0]), at[1]) && close(KE::erfcx(at[0]), at[2]));
    });
  }
  const Kokkos::pair<double, double> integrals[] = {{0.001, 6.3315393641361493},
                                                    {0.49, 0.57208883604853028},
                                                    {0.5, 0.55977359477616081},
                                                    {3.0, 0.013048381094197037},
                                                    {40.0, 1.036773261451657e-19}};
  for (const auto& at : integrals)
    check_in_kernel<TestType>(
        KOKKOS_LAMBDA(int, int& failed) { EXPECT(close(KE::expint1(at.first), at.second)); });
}

TEST_CASE("the special functions have their limits at 0 and at infinity, and pass NaN on") {
  constexpr double infinity = std::numeric_limits<double>::infinity();
  constexpr double nan = std::numeric_limits<double>::quiet_NaN();
  CHECK(KE::cyl_bessel_y0(Z(0)) == Z(-infinity));
  CHECK(KE::cyl_bessel_k1(Z(0)) == Z(infinity));
  CHECK(KE::cyl_bessel_h20(Z(0)) == Z(1, infinity));
  CHECK(KE::cyl_bessel_j0(Kokkos::complex<float>(0)) == 1.0F);
  CHECK(KE::erfcx(infinity) == 0);
  CHECK(KE::erfcx(-infinity) == infinity);
  CHECK(KE::erf(Z(-infinity)) == Z(-1));
  CHECK(KE::expint1(0.0) == infinity);
  CHECK(KE::expint1(infinity) == 0);
  CHECK(Kokkos::isnan(KE::expint1(nan)));
  CHECK(Kokkos::isnan(KE::erfcx(nan)));
  CHECK(Kokkos::isnan(KE::cyl_bessel_j1(Z(nan)).real()));
}
