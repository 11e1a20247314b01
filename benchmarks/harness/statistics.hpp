// Sums up a set of timings.
#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

namespace bench {

struct Summary {
  double median = 0;
  double min = 0;
  double max = 0;
  std::size_t samples = 0;
};

// Needs at least one sample.
inline Summary summarise(std::vector<double> samples) {
  std::sort(samples.begin(), samples.end());
  const std::size_t count = samples.size();
  const double median = (samples[(count - 1) / 2] + samples[count / 2]) / 2;
  return {.median = median, .min = samples.front(), .max = samples.back(), .samples = count};
}

}  // namespace bench
