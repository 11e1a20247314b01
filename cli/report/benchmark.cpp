// The table of benchmark results.
#include "report/benchmark.hpp"
#include <fmt/format.h>

#include "base/terminal.hpp"
#include "report/layout.hpp"

namespace kokkosctl {
namespace {

std::string percent(std::optional<double> share) { return share ? format_percent(*share) : ""; }

Strings row_of(const Result& result) {
  const Standing& standing = result.standing;
  return {result.suite,
          result.name,
          result.precision,
          result.variant,
          standing.ranks_vary || result.ranks > 1 ? std::to_string(result.ranks) : "",
          standing.threads_vary ? std::to_string(result.threads) : "",
          std::to_string(result.size),
          format_seconds(result.seconds.median),
          percent(result.spread()),
          result.bandwidth_gbs > 0 ? format_bandwidth(result.bandwidth_gbs) : "",
          percent(result.share_of_peak),
          standing.share_of_twin ? fmt::format("{:.2f}", *standing.share_of_twin) : "",
          percent(standing.efficiency),
          result.valid ? "ok" : styled("WRONG", Style::bad, stdout),
          result.peak_memory_bytes != 0 ? format_bytes(result.peak_memory_bytes) : ""};
}

}  // namespace

std::string to_table(const Results& results) {
  std::vector<Strings> rows{{"suite", "name", "precision", "variant", "ranks", "threads", "size",
                             "median", "spread", "GB/s", "of peak", "vs plain", "efficiency",
                             "check", "memory"}};
  // By kernel, so that a sweep or a scaling run reads down the page.
  for (const auto& [kernel, relatives] : by_kernel(results)) {
    for (const Result* result : relatives) rows.push_back(row_of(*result));
  }
  return format_table(rows, "llllrrrrrrrrrlr");
}

}  // namespace kokkosctl
