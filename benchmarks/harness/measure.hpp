// Times and checks the variants of a case, all in the same way.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "harness/case.hpp"
#include "harness/statistics.hpp"

namespace bench {

struct Clock {
  std::function<void()> fence;  // waits for the work of every variant
  std::function<double()> seconds;
};

// Sampling goes on until both are reached.
struct Effort {
  int least_samples = 0;
  double seconds_per_variant = 0;
};

inline constexpr Effort full_effort{.least_samples = 15, .seconds_per_variant = 0.2};
inline constexpr Effort quick_effort{.least_samples = 5, .seconds_per_variant = 0.03};

struct Measurement {
  std::string variant;
  std::string shape;
  Summary seconds;  // for one call
  bool valid = false;
};

// One measurement for each variant, in the case's order.
std::vector<Measurement> measure(const Case& work, const Effort& effort, const Clock& clock);

}  // namespace bench
