// parallel_reduce: its policies, the functor's own operations, and the forms that a result takes.
#include "support/light.hpp"
#include "support/samples.hpp"
#include "support/values.hpp"

using Kokkos::MDRangePolicy;
using Kokkos::RangePolicy;
using Kokkos::Rank;
using Kokkos::TeamPolicy;
using samples::sum_below;
using std::int64_t;
using support::value_of;

namespace {

using Dynamic = Kokkos::Schedule<Kokkos::Dynamic>;

// Lets `Body`, which takes one index, run over [0, 10 * n) under each policy.
template <class Space, class Body>
struct AnyPolicy : Body {
  using Member = typename TeamPolicy<Space>::member_type;

  template <class... Value>
  KOKKOS_FUNCTION void operator()(int i, int j, Value&&... value) const {
    Body::add(10 * i + j, value...);
  }
  template <class... Value>
  KOKKOS_FUNCTION void operator()(const Member& team, Value&&... value) const {
    for (int j = team.team_rank(); j < 10; j += team.team_size())
      Body::add(10 * team.league_rank() + j, value...);
  }
};

template <class Body>
struct OverRange : Body {
  template <class... Value>
  KOKKOS_FUNCTION void operator()(int i, Value&&... value) const {
    Body::add(i, value...);
  }
};

enum class Over { range, box, teams };

template <class Space, class Body, class... Result>
void reduce(Over over, int n, const Body& body, Result&&... result) {
  const AnyPolicy<Space, Body> functor{body};
  if (over == Over::range)
    Kokkos::parallel_reduce(RangePolicy<Space>(0, 10 * n), OverRange<Body>{body}, result...);
  if (over == Over::box)
    Kokkos::parallel_reduce(MDRangePolicy<Space, Rank<2>>({0, 0}, {n, 10}), functor, result...);
  if (over == Over::teams) {
    const int most = TeamPolicy<Space>(n, 1).team_size_max(functor, Kokkos::ParallelReduceTag());
    Kokkos::parallel_reduce(
        TeamPolicy<Space>(n, Kokkos::min(most, 3)).set_scratch_size(0, Kokkos::PerTeam(64)),
        functor, result...);
  }
}

struct AddIndex {
  KOKKOS_FUNCTION void add(int i, int64_t& sum) const { sum += i; }
};

struct Histogram {
  using value_type = double[];
  KOKKOS_FUNCTION void add(int i, double* bins) const { bins[i % value_count] += i; }
  int value_count;
};

struct ColumnMaxima {
  using value_type = short[];
  KOKKOS_FUNCTION void add(int i, short* most) const {
    most[i % 3] = Kokkos::max(most[i % 3], static_cast<short>(-1 - i));
  }
  KOKKOS_FUNCTION void init(short* most) const { most[0] = most[1] = most[2] = -30'000; }
  KOKKOS_FUNCTION void join(short* into, const short* from) const {
    for (int k = 0; k < 3; ++k) into[k] = Kokkos::max(into[k], from[k]);
  }
  KOKKOS_FUNCTION void final(short* most) const { most[2] = static_cast<short>(10 * most[2]); }
  unsigned value_count = 3;
};

template <class T, int N>
struct Count {
  KOKKOS_FUNCTION void add(int i, samples::Counters<T, N>& counters) const { ++counters.at[i % N]; }
};

template <class Space, class T, int N>
bool counts_evenly(Over over) {
  samples::Counters<T, N> found, expected;
  for (T& each : expected.at) each = 100;
  reduce<Space>(over, 10 * N, Count<T, N>(), found);
  return found == expected;
}

struct Statistics {
  KOKKOS_FUNCTION void add(int i, int64_t& sum, char& least, double& count, int& most) const {
    sum += i;
    least = Kokkos::min(least, static_cast<char>(i % 50 + 7));
    count += 1;
    most = Kokkos::max(most, i);
  }
};

struct Least {};
struct Most {};

// Untagged, a sum that final() halves and also leaves in a View.
template <class Space>
struct OwnOperations {
  using value_type = int;

  KOKKOS_FUNCTION void operator()(int i, int& sum) const { sum += i; }
  KOKKOS_FUNCTION void final(int& sum) const { last() = sum /= 2; }

  KOKKOS_FUNCTION void operator()(Least tag, int i, int& least) const { join(tag, least, i); }
  KOKKOS_FUNCTION void init(Least, int& least) const { least = ceiling; }
  KOKKOS_FUNCTION void join(Least, int& into, const int& from) const {
    into = Kokkos::min(into, from);
  }
  KOKKOS_FUNCTION void final(Least, int& least) const { least += 1000; }

  KOKKOS_FUNCTION void operator()(const Most& tag, int i, int& most) const { join(tag, most, -i); }
  KOKKOS_FUNCTION void init(const Most&, int& most) const { most = -ceiling; }
  KOKKOS_FUNCTION void join(const Most&, int& into, const int& from) const {
    into = Kokkos::max(into, from);
  }
  KOKKOS_FUNCTION void final(const Most&, int&) const {}

  int ceiling = 500;
  Kokkos::View<int, Space> last{"last"};
};

struct LargeFunctor {
  KOKKOS_FUNCTION void add(int i, int64_t& sum) const { sum += entries[i]; }
  int entries[10'000];
};

template <class Policy>
int64_t sum_over(const Policy& policy) {
  int64_t sum = -1;
  Kokkos::parallel_reduce(policy, OverRange<AddIndex>(), sum);
  return sum;
}

}  // namespace

TEST_ON_EACH_SPACE("a sum of any length goes to a variable, a pointer or a View") {
  const Over over = GENERATE(Over::range, Over::box, Over::teams);
  const Kokkos::View<int64_t, TestType> there("there");
  const Kokkos::View<int64_t, Kokkos::HostSpace> here("here");
  for (const int n : {1, 0, 3, 26, 1001, 30'011}) {
    CAPTURE(over, n);
    int64_t variable = -1;
    int64_t pointee = -1;
    reduce<TestType>(over, n, AddIndex(), variable);
    CHECK(variable == sum_below(10L * n));
    reduce<TestType>(over, n, AddIndex(), &pointee);
    CHECK(pointee == variable);
    reduce<TestType>(over, n, AddIndex(), there);
    reduce<TestType>(over, n, AddIndex(), here);
    TestType().fence();
    CHECK(here() == variable);
    CHECK(value_of(there) == variable);
  }
}

TEST_ON_EACH_SPACE("schedules, index types and launch bounds do not change a sum") {
  CHECK(sum_over(RangePolicy<TestType, Dynamic>(0, 100'000)) == sum_below(100'000));
  CHECK(sum_over(RangePolicy<TestType, Dynamic>(0, 999, Kokkos::ChunkSize(7))) == sum_below(999));
  CHECK(sum_over(RangePolicy<TestType, short>(-1000, 1000)) == -1000);
  CHECK(sum_over(RangePolicy<TestType>(10, 11)) == 10);
  CHECK(sum_over(RangePolicy<TestType, Kokkos::LaunchBounds<1>>(10, 11)) == 10);
  CHECK(sum_over(RangePolicy<TestType, Kokkos::LaunchBounds<31>>(10, 11)) == 10);
  CHECK(sum_over(RangePolicy<TestType, Kokkos::LaunchBounds<31>>(0, 9999)) == sum_below(9999));
  CHECK(sum_over(RangePolicy<TestType, Kokkos::LaunchBounds<100, 2>>(0, 9999)) == sum_below(9999));

  int64_t sum = 0;
  Kokkos::parallel_reduce(
      MDRangePolicy<TestType, Rank<4>>({-1, 0, 0, 1}, {2, 70'000, 1, 4}, {2, 1, 1, 2}),
      KOKKOS_LAMBDA(int i, int j, int k, int l, int64_t& part) { part += i + j + k + l; }, sum);
  CHECK(sum == 9 * (sum_below(70'000) + 2L * 70'000));
}

TEST_ON_EACH_SPACE("a range may have more than 2^32 points") {
  const int gpu_bits = support::is_light_run() ? 33 : 39;
  const int64_t count = (int64_t{1} << (support::is_gpu<TestType> ? gpu_bits : 20)) - 255;
  double sum = 0;
  Kokkos::parallel_reduce(
      RangePolicy<TestType>(count, 2 * count), KOKKOS_LAMBDA(int64_t, double& part) { part += 1; },
      sum);
  CHECK(sum == static_cast<double>(count));
}

TEST_ON_EACH_SPACE("a run-time array of any length is summed") {
  const Over over = GENERATE(Over::range, Over::box, Over::teams);
  for (const int bins : {1, 3, 181, support::is_light_run() ? 500 : 10'000}) {
    CAPTURE(over, bins);
    std::vector<double> expected(bins);
    for (int i = 0; i < 25'000; ++i) expected[i % bins] += i;
    std::vector<double> found(bins, -1);
    const Kokkos::View<double*, TestType> there("there", bins);
    reduce<TestType>(over, 2500, Histogram{bins}, found.data());
    reduce<TestType>(over, 2500, Histogram{bins}, there);
    CHECK((found == expected));
    CHECK((support::values(there) == expected));
    reduce<TestType>(over, 0, Histogram{bins}, there);
    CHECK(support::all_equal(there, 0));
  }
}

TEST_ON_EACH_SPACE("a run-time array may have its own init, join and final") {
  short most[3] = {};
  reduce<TestType>(GENERATE(Over::range, Over::box, Over::teams), 500, ColumnMaxima(), most);
  CHECK(support::Ints(most, most + 3) == support::Ints{-1, -2, -30});
}

TEST_ON_EACH_SPACE("a value may be a struct of any size") {
  const Over over = GENERATE(Over::range, Over::box, Over::teams);
  CHECK(counts_evenly<TestType, char, 3>(over));
  CHECK(counts_evenly<TestType, double, 17>(over));
  CHECK(counts_evenly<TestType, int, 600>(over));
}

TEST_ON_EACH_SPACE("several results of different kinds come from one kernel") {
  int64_t sum = -1;
  char least = 0;
  const Kokkos::View<double, TestType> count("count");
  const Kokkos::View<int, TestType> most("most");
  reduce<TestType>(GENERATE(Over::range, Over::box, Over::teams), 1000, Statistics(), sum,
                   Kokkos::Min<char>(least), count, Kokkos::Max<int, TestType>(most));
  CHECK(sum == sum_below(10'000));
  CHECK(least == 7);
  CHECK(value_of(count) == 10'000);
  CHECK(value_of(most) == 9999);
}

TEST_ON_EACH_SPACE("the work tag picks the functor's init, join and final") {
  const OwnOperations<TestType> functor;
  int result = 0;
  Kokkos::parallel_reduce(RangePolicy<TestType, Least>(7, 9000), functor, result);
  CHECK(result == 1007);
  Kokkos::parallel_reduce(RangePolicy<TestType, Least>(0, 0), functor, result);
  CHECK(result == 1500);
  Kokkos::parallel_reduce(RangePolicy<TestType, Most>(7, 9000), functor, result);
  CHECK(result == -7);
  Kokkos::parallel_reduce("no result", RangePolicy<TestType>(0, 9000), functor);
  CHECK(value_of(functor.last) == sum_below(9000) / 2);
}

TEST_ON_EACH_SPACE("a reduction's functor may be larger than a kernel's parameters") {
  LargeFunctor functor{};
  for (int i = 0; i < 10'000; ++i) functor.entries[i] = i;
  int64_t sum = 0;
  reduce<TestType>(GENERATE(Over::range, Over::box, Over::teams), 1000, functor, sum);
  CHECK(sum == sum_below(10'000));
}

TEST_ON_EACH_SPACE("a result with no room is refused") {
  using Array = Kokkos::View<double*, TestType>;
  const Kokkos::View<double*, Kokkos::LayoutStride, TestType> gaps("gaps",
                                                                   Kokkos::LayoutStride(5, 2));
  REQUIRE_ABORTS_WITH(reduce<TestType>(Over::range, 1, Histogram{5}, Array("short", 4)),
                      "reduces 5 values, but its result has room for 4");
  REQUIRE_ABORTS_WITH(reduce<TestType>(Over::range, 1, Histogram{5}, Array()), "has no memory");
  REQUIRE_ABORTS_WITH(
      Kokkos::parallel_reduce(RangePolicy<TestType>(0, 1), OverRange<Histogram>{{5}}, gaps),
      "\"gaps\" must be contiguous");
}

namespace {

struct CountJoins {
  KOKKOS_FUNCTION void add(int, int&) const {}
  KOKKOS_FUNCTION void join(int& into, const int& from) const { into += from + 1; }
};

}  // namespace

TEST_ON_EACH_SPACE("with no work, nothing is joined to the identity") {
  for (const Over over : {Over::range, Over::box, Over::teams}) {
    int joins = -1;
    reduce<TestType>(over, 0, CountJoins{}, joins);
    CHECK(joins == 0);
  }
}
