// The table of benchmark results.
#include "report/benchmark.hpp"

#include "base/terminal.hpp"
#include "report/layout.hpp"

namespace kokkosctl {

std::string to_table(const Results& results) {
  std::vector<Strings> rows{
      {"suite", "name", "precision", "variant", "size", "median", "GB/s", "vs plain", "check"}};
  for (const auto& result : results) {
    const auto share = share_of_twin(result, results);
    rows.push_back({result.suite, result.name, result.precision, result.variant,
                    std::to_string(result.size), format_seconds(result.seconds.median),
                    result.bandwidth_gbs > 0 ? format_fixed(result.bandwidth_gbs, 1) : "",
                    share ? format_fixed(*share, 2) : "",
                    result.valid ? "ok" : styled("WRONG", Style::bad, stdout)});
    if (result.peak_memory_bytes == 0) continue;
    rows.back().push_back(format_bytes(result.peak_memory_bytes));
    if (rows.front().size() < rows.back().size()) rows.front().emplace_back("memory");
  }
  return format_columns(rows, "llllrrrrlr");
}

}  // namespace kokkosctl
