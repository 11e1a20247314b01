// Reductions whose result depends on how an engine groups, orders and stores the partial values.
#include <cmath>
#include <limits>
#include <memory>

#include "in_teams.hpp"

using Kokkos::MDRangePolicy;
using Kokkos::RangePolicy;
using Kokkos::Rank;

namespace {

constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();

// A GPU gives a thread several points only in a long loop.
template <class Space>
int long_loop() {
  return support::is_gpu<Space> && !support::is_light_run() ? 120'000'000 : 120'000;
}

template <class Space>
constexpr bool is_host = Kokkos::SpaceAccessibility<Space, Kokkos::HostSpace>::accessible;

// Keeps the last value, so its join does not commute.
struct Last {
  using value_type = double;
  KOKKOS_FUNCTION void init(double& value) const { value = -1; }
  KOKKOS_FUNCTION void join(double& into, const double& from) const {
    into = from == -1 ? into : from;
  }
  KOKKOS_FUNCTION void operator()(int i, double& value) const { value = i; }
};

struct CountWithFinal {
  using value_type = double;
  KOKKOS_FUNCTION void operator()(int, double& count, bool) const { count += 1; }
  KOKKOS_FUNCTION void final(double& count) const { count = -count; }
};

template <int Bins>
struct Histogram {
  KOKKOS_FUNCTION Histogram& operator+=(const Histogram& other) {
    for (int n = 0; n < Bins; ++n) bin[n] += other.bin[n];
    return *this;
  }
  double bin[Bins];
};

}  // namespace

TEST_ON_EACH_SPACE("factors that cancel their neighbours do not overflow") {
  const int n = long_loop<TestType>();
  const int period = GENERATE(2, 4, 6, 64);
  const auto factor = KOKKOS_LAMBDA(int i) { return i % period < period / 2 ? 4.0F : 0.25F; };
  float product = 0;
  Kokkos::parallel_reduce(
      RangePolicy<TestType>(0, n), KOKKOS_LAMBDA(int i, float& value) { value *= factor(i); },
      Kokkos::Prod<float>(product));
  CHECK(product == 1);

  int count = 0;
  constexpr auto left = Kokkos::Iterate::Left;
  Kokkos::parallel_reduce(
      MDRangePolicy<TestType, Rank<2, left, left>>({0, 5}, {192, 5 + n / 192}),
      KOKKOS_LAMBDA(int i, int, float& value, int& points) {
        value *= factor(i);
        ++points;
      },
      Kokkos::Prod<float>(product), count);
  CHECK(product == 1);
  CHECK(count == n);
}

TEST_ON_EACH_SPACE("factors that cancel their neighbours do not overflow in a team") {
  check_in_teams<TestType>(KOKKOS_LAMBDA(const Member<TestType>& team, int& failed) {
    const auto multiply = [](int i, float& value) { value *= i % 2 == 0 ? 1024.0F : 1 / 1024.0F; };
    float by_threads = 0;
    float by_lanes = 0;
    Kokkos::parallel_reduce(Kokkos::TeamThreadRange(team, 2000), multiply,
                            Kokkos::Prod<float>(by_threads));
    Kokkos::parallel_reduce(Kokkos::ThreadVectorRange(team, 600), multiply,
                            Kokkos::Prod<float>(by_lanes));
    EXPECT(by_threads == 1 && by_lanes == 1);
  });
}

TEST_ON_EACH_SPACE("a sum of periodic terms is about as accurate as a plain loop") {
  const int period = GENERATE(2, 3, 4, 8, 32, 64);
  const int n = 960'000;
  const auto term = KOKKOS_LAMBDA(int i) {
    return i % period == 0 ? -0.3F * static_cast<float>(period - 1) : 0.3F;
  };
  double exact = 0;
  float plain = 0;
  for (int i = 0; i < n; ++i) {
    exact += term(i);
    plain += term(i);
  }
  float sum = 0;
  Kokkos::parallel_reduce(
      RangePolicy<TestType>(0, n), KOKKOS_LAMBDA(int i, float& value) { value += term(i); }, sum);
  CAPTURE(period, exact, plain, sum);
  // A device's thread adds up terms that lie far apart, so a small device has long sums of one
  // sign.
  const double per_thread = static_cast<double>(n) / TestType().concurrency();
  const double slack = is_host<TestType> ? 0.02 : std::max(1.0, n * per_thread * 0x1p-24);
  CHECK(std::abs(sum - exact) <= 2 * std::abs(plain - exact) + slack);
}

TEST_ON_EACH_SPACE("a floating-point sum counts each point once, whatever the length of its rows") {
  for (int length = 0; length < 300; length += 7) {
    double sum = 0;
    Kokkos::parallel_reduce(
        MDRangePolicy<TestType, Rank<2>>({0, 0}, {length, length}),
        KOKKOS_LAMBDA(int i, int j, double& value) { value += i * length + j; }, sum);
    const double points = 1.0 * length * length;
    CHECK(sum == points * (points - 1) / 2);
  }
}

TEST_ON_EACH_SPACE("several real results count each point once, in a range of any length") {
  for (const int n : {1, 127, 128, 129, 100'003}) {
    double sum = 0;
    float least = 0;
    double most = 0;
    Kokkos::parallel_reduce(
        RangePolicy<TestType>(5, 5 + n),
        KOKKOS_LAMBDA(int i, double& total, float& low, double& high) {
          total += i;
          low = Kokkos::min(low, static_cast<float>(i));
          high = Kokkos::max(high, 1.0 * i);
        },
        sum, Kokkos::Min<float>(least), Kokkos::Max<double>(most));
    CHECK((sum == n * (n + 9.0) / 2 && least == 5 && most == 4 + n));
  }
}

TEST_ON_EACH_SPACE("on a host, huge terms that cancel their neighbours do not overflow") {
  if constexpr (is_host<TestType>) {
    double sum = 1;
    Kokkos::parallel_reduce(
        RangePolicy<TestType>(0, 10'000),
        [](int i, double& value) { value += i % 2 == 0 ? 0x1p1023 : -0x1p1023; }, sum);
    CHECK(sum == 0);
  }
}

TEST_ON_EACH_SPACE("a NaN that the functor keeps reaches the result") {
  const int n = 100'000;
  const int bad = GENERATE(0, 33, 50'001, 99'999);
  const RangePolicy<TestType> range(0, n);
  const auto x = KOKKOS_LAMBDA(int i) { return i == bad ? not_a_number : 1.0 * i; };
  const auto raise = KOKKOS_LAMBDA(int i, double& most) {
    if (Kokkos::isnan(x(i)) || x(i) > most) most = x(i);
  };
  const auto lower = KOKKOS_LAMBDA(int i, double& least) {
    if (Kokkos::isnan(x(i)) || x(i) < least) least = x(i);
  };

  double most = 0;
  double least = 0;
  Kokkos::parallel_reduce(range, raise, Kokkos::Max<double>(most));
  Kokkos::parallel_reduce(range, lower, Kokkos::Min<double>(least));
  CHECK((std::isnan(most) && std::isnan(least)));

  Kokkos::MinMaxScalar<double> both{};
  Kokkos::ValLocScalar<double, int> found{};
  Kokkos::parallel_reduce(
      range,
      KOKKOS_LAMBDA(int i, Kokkos::MinMaxScalar<double>& span,
                    Kokkos::ValLocScalar<double, int>& top) {
        lower(i, span.min_val);
        raise(i, span.max_val);
        if (Kokkos::isnan(x(i)) || x(i) > top.val) top = {x(i), i};
      },
      Kokkos::MinMax<double>(both), Kokkos::MaxLoc<double, int>(found));
  CHECK((std::isnan(both.min_val) && std::isnan(both.max_val) && std::isnan(found.val)));
  CHECK(found.loc == bad);

  Kokkos::parallel_reduce(
      range, KOKKOS_LAMBDA(int i, double& value) { value = x(i) > value ? x(i) : value; },
      Kokkos::Max<double>(most));
  CHECK(most == (bad == n - 1 ? n - 2 : n - 1));  // this functor passes over NaN
}

TEST_ON_EACH_SPACE("a host applies a program's own join in the order of the indices") {
  if constexpr (is_host<TestType>) {
    const int n = GENERATE(1, 32, 1000, 1024);
    double last = 0;
    Kokkos::parallel_reduce(RangePolicy<TestType>(0, n), Last(), last);
    CHECK(last == n - 1);
    Kokkos::parallel_reduce(RangePolicy<TestType, Kokkos::Schedule<Kokkos::Dynamic>>(0, n), Last(),
                            last);
    CHECK(last == n - 1);
  }
}

TEST_ON_EACH_SPACE("a scan does not apply the functor's final to its total") {
  double total = 0;
  Kokkos::parallel_scan(RangePolicy<TestType>(0, 100'000), CountWithFinal(), total);
  CHECK(total == 100'000);
}

TEST_ON_EACH_SPACE("a reducer that names a device's space can hold a host variable") {
  int all = -1;
  double sum = -1;
  const auto body = KOKKOS_LAMBDA(int i, int& holds, double& value) {
    holds = holds != 0 && i < 1000 ? 1 : 0;
    value += 1;
  };
  Kokkos::parallel_reduce(RangePolicy<TestType>(0, 1000), body, Kokkos::LAnd<int, TestType>(all),
                          Kokkos::Sum<double, Kokkos::DefaultExecutionSpace>(sum));
  CHECK(all == 1);
  CHECK(sum == 1000);
}

TEST_ON_EACH_SPACE("a reduction's value can be larger than a stack") {
  using Large = Histogram<is_host<TestType> ? 1'500'000 : 20'000>;
  const auto counts = std::make_unique<Large>();
  Kokkos::parallel_reduce(
      MDRangePolicy<TestType, Rank<2>>({0, 0}, {40, 40}, {4, 4}),
      KOKKOS_LAMBDA(int i, int j, Large& value) { value.bin[i + j] += 1; }, *counts);
  for (const int sum : {0, 7, 39, 78}) CHECK(counts->bin[sum] == 40 - std::abs(39 - sum));

  int points = 0;
  Kokkos::parallel_reduce(
      RangePolicy<TestType>(0, 100),
      KOKKOS_LAMBDA(int i, Large& value, int& seen) {
        value.bin[i % 2] += 1;
        ++seen;
      },
      *counts, points);
  CHECK((counts->bin[0] == 50 && counts->bin[7] == 0 && points == 100));
}
