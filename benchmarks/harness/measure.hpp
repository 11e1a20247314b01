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

// How long sampling goes on. A kernel gets `wanted_samples`. A fast one gets more, until it has run
// for `least_seconds`. A slow one stops at `most_seconds`, but not before `least_samples`.
struct Effort {
  int least_samples = 0;
  int wanted_samples = 0;
  double least_seconds = 0;  // for each variant
  double most_seconds = 0;
};

inline constexpr Effort full_effort{
    .least_samples = 7, .wanted_samples = 21, .least_seconds = 0.2, .most_seconds = 1};
inline constexpr Effort quick_effort{
    .least_samples = 3, .wanted_samples = 7, .least_seconds = 0.03, .most_seconds = 0.1};

struct Measurement {
  std::string variant;
  std::string shape;
  Summary seconds;  // for one call
  bool valid = false;
};

// Poisons the output, runs the kernel once, and checks what it left.
bool is_valid(const Kernel& kernel, const Case& work, const Clock& clock);

// One measurement for each variant, in the case's order.
std::vector<Measurement> measure(const Case& work, const Effort& effort, const Clock& clock);

}  // namespace bench
