// Checks random numbers, which no formula gives, by their first two moments.
#pragma once

#include <cmath>

#include "harness/arrays.hpp"

namespace bench {

struct Moments {
  double mean;
  double mean_square;
  double deviation;  // at least that of a number, and of its square
};

// Both must be within ten standard deviations. One element that keeps its poison is enough to fail.
inline Check check_moments(const Vector<double>& numbers, const Moments& expected) {
  const int n = numbers.extent_int(0);
  const double* const values = numbers.data();
  const auto value = PLAIN_LAMBDA(int i) { return values[i]; };
  const auto square = PLAIN_LAMBDA(int i) { return values[i] * values[i]; };
  const auto passes = [=] {
    const double tolerance = 10 * expected.deviation / std::sqrt(n);
    return std::abs(plain::sum<double>(n, value) / n - expected.mean) < tolerance &&
           std::abs(plain::sum<double>(n, square) / n - expected.mean_square) < tolerance;
  };
  return {.poison = [=] { fill(numbers, Poison{}); }, .passes = passes};
}

}  // namespace bench
