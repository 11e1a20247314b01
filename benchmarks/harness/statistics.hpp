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
  double lower_quartile = 0;
  double upper_quartile = 0;
};

// Needs at least one sample.
inline Summary summarise(std::vector<double> samples) {
  std::sort(samples.begin(), samples.end());
  const auto quantile = [&](double share) {
    const double place = share * static_cast<double>(samples.size() - 1);
    const auto below = static_cast<std::size_t>(place);
    const double next = samples[std::min(below + 1, samples.size() - 1)];
    return samples[below] + (place - static_cast<double>(below)) * (next - samples[below]);
  };
  return {.median = quantile(0.5),
          .min = samples.front(),
          .max = samples.back(),
          .samples = samples.size(),
          .lower_quartile = quantile(0.25),
          .upper_quartile = quantile(0.75)};
}

}  // namespace bench
