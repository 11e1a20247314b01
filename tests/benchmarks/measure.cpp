// Sampling and statistics, on a simulated device whose kernels take the time that they are told to.
#include "harness/measure.hpp"

#include <functional>
#include <utility>
#include <vector>

#include "support/catch.hpp"

namespace {

using bench::Effort;
using bench::variant;

// As on a GPU, a kernel's time passes only at the next fence.
struct Device {
  double now = 0;
  double queued = 0;
  bool written = false;
  std::function<void()> reset;

  std::function<void()> kernel(double seconds) {
    return [this, seconds] {
      queued += seconds;
      written = true;
    };
  }

  std::vector<bench::Measurement> measure(std::vector<bench::Variant> variants,
                                          const Effort& effort = {.least_samples = 9}) {
    const bench::Check check{[this] { written = false; }, [this] { return written; }};
    const bench::Clock clock{[this] { now += std::exchange(queued, 0); }, [this] { return now; }};
    return bench::measure({"work", "double", {1}, 1, std::move(variants), check, reset}, effort,
                          clock);
  }
};

TEST_CASE("a summary holds the median and the extremes") {
  const bench::Summary odd = bench::summarise({5, 100, 1, 2, 3});
  CHECK(odd.median == 3);
  CHECK(odd.min == 1);
  CHECK(odd.max == 100);
  CHECK(odd.samples == 5);
  CHECK(odd.lower_quartile == 2);
  CHECK(odd.upper_quartile == 5);
  CHECK(bench::summarise({4, 1, 2, 100}).median == 3);
  CHECK(bench::summarise({7}).median == 7);
}

TEST_CASE("times are for one call, even of a kernel too short to time alone") {
  Device device;
  const auto results =
      device.measure({variant("a", device.kernel(1e-5)), variant("b", device.kernel(3e-5))});
  REQUIRE(results.size() == 2);
  CHECK(results[0].seconds.median == Approx(1e-5));
  CHECK(results[1].seconds.median == Approx(3e-5));
}

TEST_CASE("a slow first call is not a sample") {
  Device device;
  double seconds = 50;
  const auto run = [&] { device.queued += std::exchange(seconds, 1); };
  CHECK(device.measure({variant("a", run)})[0].seconds.max == 1);
}

TEST_CASE("a machine that grows busier slows the variants alike") {
  Device device;
  double seconds = 1;
  const auto run = [&] { device.queued += seconds *= 1.01; };
  const auto results =
      device.measure({variant("a", run), variant("b", run)}, {.least_samples = 50});
  CHECK(results[0].seconds.median == Approx(results[1].seconds.median).epsilon(0.02));
}

TEST_CASE("the fastest shape is the one measured") {
  Device device;
  const bench::Variant twin{
      "plain",
      {{device.kernel(3), "wide"}, {device.kernel(1), "deep"}, {device.kernel(2), "flat"}}};
  const bench::Measurement result = device.measure({twin})[0];
  CHECK(result.shape == "deep");
  CHECK(result.seconds.max == 1);
}

TEST_CASE("the number of samples follows a kernel's length") {
  const auto samples = [](double seconds) {
    Device device;
    const Effort effort{
        .least_samples = 3, .wanted_samples = 10, .least_seconds = 20, .most_seconds = 100};
    return device.measure({variant("a", device.kernel(seconds))}, effort)[0].seconds.samples;
  };
  CHECK(samples(1) == 20);
  CHECK(samples(5) == 10);
  CHECK(samples(20) == 5);
  CHECK(samples(1000) == 3);
}

TEST_CASE("a reset comes before every call, and is not timed") {
  Device device;
  bool fresh = false;
  device.reset = [&] {
    device.queued += 1;
    fresh = true;
  };
  const auto run = [&] { device.queued += std::exchange(fresh, false) ? 1e-5 : 1e-6; };
  const bench::Summary seconds = device.measure({variant("a", run)})[0].seconds;
  CHECK(seconds.min == Approx(1e-5));
  CHECK(seconds.max == Approx(1e-5));
}

TEST_CASE("a variant cannot pass on another's output") {
  Device device;
  const auto results = device.measure({variant("works", device.kernel(1)), variant("idle", [] {}),
                                       variant("too", device.kernel(1))});
  CHECK(results[0].valid);
  CHECK_FALSE(results[1].valid);
  CHECK(results[2].valid);
}

}  // namespace
