// The scan suite: prefix sums, and the compaction of an array, which is their commonest use.
#include <Kokkos_Core.hpp>
#include <Kokkos_StdAlgorithms.hpp>

#include <cstdint>
#include <memory>

#include "harness/arrays.hpp"
#include "plain/plain.hpp"
#include "suites/running_total.hpp"
#include "suites/suites.hpp"

namespace bench {
namespace {

namespace algorithms = Kokkos::Experimental;
using Space = Kokkos::DefaultExecutionSpace;

template <class T>
Case exclusive(std::uint64_t array_bytes) {
  const int n = static_cast<int>(array_bytes / sizeof(T));
  const auto in = array_of<T>("in", n, Steps{});
  const auto out = allocate<Vector<T>>("out", n);
  const auto body = KOKKOS_LAMBDA(std::int64_t i, T& sum, bool is_final) {
    const T value = in(i);
    if (is_final) out(i) = sum;
    sum += value;
  };
  return {.name = "exclusive",
          .precision = precision_name<T>(),
          .extents = {n},
          .bytes = 2 * sizeof(T) * n,
          .variants = {variant("kokkos", [=] { Kokkos::parallel_scan("exclusive", n, body); }),
                       variant("algorithm",
                               [=] { algorithms::exclusive_scan(Space(), in, out, T{0}); })},
          .check = check_array(out, RunningTotal<>{})};
}

// Also delivers the total to the host.
template <class T>
Case inclusive(std::uint64_t array_bytes) {
  const int n = static_cast<int>(array_bytes / sizeof(T));
  const auto in = array_of<T>("in", n, Steps{});
  const auto out = allocate<Vector<T>>("out", n);
  const auto total = std::make_shared<T>();
  const auto body = KOKKOS_LAMBDA(std::int64_t i, T& sum, bool is_final) {
    sum += in(i);
    if (is_final) out(i) = sum;
  };
  return {
      .name = "inclusive",
      .precision = precision_name<T>(),
      .extents = {n},
      .bytes = 2 * sizeof(T) * n,
      .variants = {variant("kokkos", [=] { Kokkos::parallel_scan("inclusive", n, body, *total); })},
      .check = check_both(check_array(out, RunningTotal<1>{}),
                          check_value<T>(total, RunningTotal<>{}(n)))};
}

// Of each three elements one, with no pattern, is positive.
constexpr int group = 3;

PLAIN_FUNCTION int kept_of(int which) { return group * which + Noise{~0U}(which) % group; }

struct Mixed {
  PLAIN_FUNCTION int operator()(int i) const {
    return i == kept_of(i / group) ? Noise{}(i) : -Noise{}(i);
  }
};

struct Kept {
  PLAIN_FUNCTION int operator()(int which) const { return Noise{}(kept_of(which)); }
};

struct IsPositive {
  KOKKOS_FUNCTION bool operator()(double value) const { return value > 0; }
};

Case compact(std::uint64_t array_bytes) {
  const int kept = static_cast<int>(array_bytes / sizeof(double) / group);
  const int n = group * kept;
  const auto in = array_of<double>("in", n, Mixed{});
  const auto out = allocate<Vector<double>>("out", kept);
  const auto count = std::make_shared<int>();
  const auto body = KOKKOS_LAMBDA(std::int64_t i, int& place, bool is_final) {
    const double value = in(i);
    if (value <= 0) return;
    if (is_final) out(place) = value;
    ++place;
  };
  const auto copy_if = [=] {
    const auto end = algorithms::copy_if(Space(), in, out, IsPositive{});
    *count = static_cast<int>(end - algorithms::begin(out));
  };
  return {
      .name = "compact",
      .precision = precision_name<double>(),
      .extents = {n},
      .bytes = sizeof(double) * (n + kept),
      .variants = {variant("kokkos", [=] { Kokkos::parallel_scan("compact", n, body, *count); }),
                   variant("algorithm", copy_if)},
      .check = check_both(check_array(out, Kept{}), check_value(count, kept))};
}

void for_each_case(std::uint64_t array_bytes, const CaseVisitor& visit) {
  visit(exclusive<std::int32_t>(array_bytes));
  visit(exclusive<double>(array_bytes));
  visit(inclusive<std::int64_t>(array_bytes));
  visit(compact(array_bytes));
}

}  // namespace

Suite scan() { return {.name = "scan", .arrays = 2, .results = 7, .for_each_case = for_each_case}; }

}  // namespace bench
