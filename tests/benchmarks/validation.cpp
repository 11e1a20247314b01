// The suites' checks pass every real kernel, and catch one that is wrong or does too little.
#include <algorithm>
#include <cstdint>
#include <optional>
#include <sstream>
#include <vector>

#include "harness/arrays.hpp"
#include "harness/program.hpp"
#include "suites/dot_data.hpp"
#include "suites/shuffle.hpp"
#include "suites/suites.hpp"
#include "support/kokkos.hpp"

namespace {

// No multiple of a block, a tile or a vector.
constexpr std::uint64_t odd_array_bytes = 40'009 * sizeof(double);

std::vector<bench::Suite> all_suites() {
  return {bench::stream(), bench::stencil(), bench::latency(), bench::reduce(),  bench::scan(),
          bench::sort(),   bench::atomics(), bench::random(),  bench::transfer()};
}

bool passes(const bench::Case& work, const bench::Kernel& kernel) {
  return bench::is_valid(kernel, work, bench::wall_clock());
}

// One real case, whose first variant does nothing.
void case_with_idle_kernel(std::uint64_t /*array_bytes*/, const bench::CaseVisitor& visit) {
  bench::stream().for_each_case(odd_array_bytes, [&](bench::Case work) {
    if (work.name != "add" || work.precision != "float") return;
    work.variants.front() = bench::variant("idle", [] {});
    visit(work);
  });
}

TEST_CASE("every kernel passes, in every shape") {
  const bench::Suite suite = GENERATE(from_range(all_suites()));
  suite.for_each_case(odd_array_bytes, [](const bench::Case& work) {
    for (const bench::Variant& variant : work.variants) {
      for (const bench::Kernel& kernel : variant.kernels) {
        CAPTURE(work.name, work.precision, variant.name, kernel.shape);
        CHECK(passes(work, kernel));
      }
    }
  });
}

TEST_CASE("after a good run, doing nothing fails, and so does the previous case's kernel") {
  const bench::Suite suite = GENERATE(from_range(all_suites()));
  std::optional<bench::Case> previous;
  suite.for_each_case(odd_array_bytes, [&](const bench::Case& work) {
    CAPTURE(work.name, work.precision);
    REQUIRE(passes(work, work.variants[0].kernels[0]));
    CHECK_FALSE(passes(work, {[] {}}));
    if (previous) CHECK_FALSE(passes(work, previous->variants[0].kernels[0]));
    previous = work;
  });
}

TEST_CASE("one wrong element fails, wherever it is") {
  constexpr int n = 5003;
  const Kokkos::View<float*> values("values", n);
  bench::fill(values, bench::Noise{});
  REQUIRE(bench::matches(values, bench::Noise{}));

  const int at = GENERATE(0, 2500, 5002);
  Kokkos::deep_copy(Kokkos::subview(values, at), static_cast<float>(bench::Noise{}(at + 1)));
  CHECK_FALSE(bench::matches(values, bench::Noise{}));
}

TEST_CASE("a wrong result is marked, and fails the run") {
  const bench::Suite suite{"broken", 3, 2, case_with_idle_kernel};
  std::ostringstream out;
  CHECK_FALSE(bench::run_suite(suite, {.quick = true}, out));
  CHECK_THAT(out.str(), support::contains(R"("valid": false)"));
  CHECK_THAT(out.str(), support::contains(R"("valid": true)"));
}

TEST_CASE("a shuffle is a permutation, and far from sorted") {
  const int n = GENERATE(512, 513, 40'009);
  const bench::Shuffle shuffle(n);
  std::vector<int> hits(n);
  int rises = 0;
  for (int i = 0; i < n; ++i) {
    ++hits.at(shuffle(i));
    rises += i > 0 && shuffle(i) > shuffle(i - 1) ? 1 : 0;
  }
  CHECK(std::count(hits.begin(), hits.end(), 1) == n);
  CHECK(rises == Approx(n / 2.0).epsilon(0.1));
}

// Dense data would stall such a sum long before the end.
TEST_CASE("one float accumulator gets a long dot product exactly") {
  constexpr int n = 20'000'000;
  const bench::DotData<float> data(n);
  const auto left = data.left();
  const auto right = data.right();
  float sum = 0;
  for (int i = 0; i < n; ++i) sum += static_cast<float>(left(i)) * static_cast<float>(right(i));
  CHECK(sum == data.dot());
}

TEST_CASE("a dot product of any length shows a lost end, run or lane") {
  const int n = GENERATE(1000, 1 << 28, 2'000'000'000);
  CHECK(bench::DotData<double>(n).stride() == 1);

  const bench::DotData<float> data(n);
  const auto right = data.right();
  CHECK(data.dot() < 1 << 24);
  CHECK(right(0) > 0);
  CHECK(right(n - 1) > 0);
  CHECK(right(data.stride()) > 0);
  CHECK(data.stride() % 2 == 1);
  CHECK(data.stride() < 500);
}

}  // namespace
