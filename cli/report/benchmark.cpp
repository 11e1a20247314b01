// The table of benchmark results.
#include "report/benchmark.hpp"

#include <tuple>

#include "base/terminal.hpp"
#include "report/layout.hpp"

namespace kokkosctl {
namespace {

constexpr std::string_view twin_variant = "plain";

auto work_of(const Result& result) {
  return std::tie(result.suite, result.name, result.precision, result.size);
}

/// Empty where it would mislead: the speed of a wrong answer means nothing.
std::string share_of_twin(const Result& result, const std::vector<Result>& all) {
  if (result.variant == twin_variant || !result.valid) return {};
  for (const auto& twin : all) {
    if (twin.variant == twin_variant && work_of(twin) == work_of(result) && twin.valid) {
      return format_fixed(result.speed() / twin.speed(), 2);
    }
  }
  return {};
}

}  // namespace

double Result::speed() const { return bandwidth_gbs > 0 ? bandwidth_gbs : 1 / seconds.median; }

std::string to_table(const std::vector<Result>& results) {
  std::vector<Strings> rows{
      {"suite", "name", "precision", "variant", "size", "median", "GB/s", "vs plain", "check"}};
  for (const auto& result : results) {
    rows.push_back({result.suite, result.name, result.precision, result.variant,
                    std::to_string(result.size), format_seconds(result.seconds.median),
                    result.bandwidth_gbs > 0 ? format_fixed(result.bandwidth_gbs, 1) : "",
                    share_of_twin(result, results),
                    result.valid ? "ok" : styled("WRONG", Style::bad, stdout)});
    if (result.peak_memory_bytes == 0) continue;
    rows.back().push_back(format_bytes(result.peak_memory_bytes));
    if (rows.front().size() < rows.back().size()) rows.front().emplace_back("memory");
  }
  return format_columns(rows, "llllrrrrlr");
}

}  // namespace kokkosctl
