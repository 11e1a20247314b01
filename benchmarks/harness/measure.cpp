// Warm-up, interleaved sampling and validation.
#include "harness/measure.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <limits>

namespace bench {
namespace {

// A sample repeats a short kernel until it lasts this long, so that the fences hardly count.
constexpr double least_sample_seconds = 2e-3;
constexpr double most_calls_per_sample = 10'000;

constexpr Effort choosing_effort{.least_samples = 5};

bool wants_more(const Effort& effort, int samples, double seconds) {
  return samples < effort.least_samples || seconds < effort.least_seconds ||
         (samples < effort.wanted_samples && seconds < effort.most_seconds);
}

// Times the kernels of one case.
class Sampler {
 public:
  Sampler(const Case& work, const Clock& clock) : reset_(work.reset), clock_(clock) {}

  // Each round takes one sample of every kernel, so that a busy spell slows them all. Rounds begin
  // with each kernel in turn, so that none always runs first.
  std::vector<Summary> sample_in_turn(const std::vector<Kernel>& kernels,
                                      const Effort& effort) const {
    const int calls = warm_up(kernels);
    const std::size_t count = kernels.size();
    const double start = clock_.seconds();
    const auto seconds_each = [&] {
      return (clock_.seconds() - start) / static_cast<double>(count);
    };
    std::vector<std::vector<double>> samples(count);
    for (int round = 0; wants_more(effort, round, seconds_each()); ++round) {
      for (std::size_t turn = 0; turn < count; ++turn) {
        const std::size_t which = (round + turn) % count;
        samples[which].push_back(seconds_per_call(kernels[which], calls));
      }
    }
    std::vector<Summary> summaries(count);
    std::transform(samples.begin(), samples.end(), summaries.begin(), summarise);
    return summaries;
  }

  Kernel fastest(const std::vector<Kernel>& kernels) const {
    if (kernels.size() == 1) return kernels.front();
    const std::vector<Summary> times = sample_in_turn(kernels, choosing_effort);
    const auto is_faster = [](const Summary& a, const Summary& b) { return a.median < b.median; };
    return kernels[std::min_element(times.begin(), times.end(), is_faster) - times.begin()];
  }

 private:
  double seconds_per_call(const Kernel& kernel, int calls) const {
    if (reset_) reset_();
    clock_.fence();
    const double start = clock_.seconds();
    for (int call = 0; call < calls; ++call) kernel.run();
    clock_.fence();
    return (clock_.seconds() - start) / calls;
  }

  // Runs each kernel twice, as a first call may load code or start threads. Returns the number of
  // calls in a sample, which is the same for all.
  int warm_up(const std::vector<Kernel>& kernels) const {
    double shortest = std::numeric_limits<double>::max();
    for (const Kernel& kernel : kernels) {
      seconds_per_call(kernel, 1);
      shortest = std::min(shortest, seconds_per_call(kernel, 1));
    }
    if (reset_) return 1;
    shortest = std::max(shortest, least_sample_seconds / most_calls_per_sample);
    return static_cast<int>(std::ceil(least_sample_seconds / shortest));
  }

  const std::function<void()>& reset_;
  const Clock& clock_;
};

}  // namespace

bool is_valid(const Kernel& kernel, const Case& work, const Clock& clock) {
  work.check.poison();
  if (work.reset) work.reset();
  clock.fence();
  kernel.run();
  clock.fence();
  return work.check.passes();
}

std::vector<Measurement> measure(const Case& work, const Effort& effort, const Clock& clock) {
  clock.fence();  // the inputs may still be on their way
  const Sampler sampler(work, clock);
  std::vector<Kernel> kernels;
  kernels.reserve(work.variants.size());
  for (const Variant& each : work.variants) kernels.push_back(sampler.fastest(each.kernels));

  const std::vector<Summary> times = sampler.sample_in_turn(kernels, effort);
  std::vector<Measurement> measurements;
  measurements.reserve(kernels.size());
  for (std::size_t i = 0; i < kernels.size(); ++i) {
    measurements.push_back({.variant = work.variants[i].name,
                            .shape = kernels[i].shape,
                            .seconds = times[i],
                            .valid = is_valid(kernels[i], work, clock)});
  }
  return measurements;
}

}  // namespace bench
