// Results as comma-separated values, in the form of RFC 4180.
#include <fmt/format.h>

#include "report/saved.hpp"

namespace kokkosctl {
namespace {

/// A spreadsheet runs a cell that starts like a formula, in quotes or not, unless an apostrophe
/// leads it.
std::string text_cell(const std::string& text) {
  std::string cell = starts_with_any(trim(text), {"=", "+", "-", "@"}) ? "\"'" : "\"";
  for (const char letter : text) cell.append(letter == '"' ? 2 : 1, letter);
  return cell + '"';
}

std::string number_cell(std::optional<double> value) {
  return value ? fmt::format("{:.6g}", *value) : "";  // six digits, as in a report
}

std::string count_cell(std::uint64_t count) { return count == 0 ? "" : std::to_string(count); }

Strings row_of(const SavedReport& report, const Result& result) {
  const auto& seconds = result.seconds;
  return {text_cell(report.label),
          text_cell(report.backend),
          text_cell(result.suite),
          text_cell(result.name),
          text_cell(result.variant),
          text_cell(result.precision),
          std::to_string(result.size),
          count_cell(result.threads),
          count_cell(result.ranks),
          count_cell(seconds.samples),
          number_cell(seconds.median),
          number_cell(seconds.min),
          number_cell(seconds.lower_quartile),
          number_cell(seconds.upper_quartile),
          number_cell(seconds.max),
          result.bandwidth_gbs > 0 ? number_cell(result.bandwidth_gbs) : "",
          number_cell(result.share_of_peak),
          number_cell(result.standing.share_of_twin),
          number_cell(result.standing.efficiency),
          result.valid ? "true" : "false"};
}

}  // namespace

std::string to_csv(const std::vector<SavedReport>& reports) {
  std::string csv =
      "report,backend,suite,name,variant,precision,size,concurrency,ranks,samples,"
      "median_seconds,min_seconds,q1_seconds,q3_seconds,max_seconds,"
      "bandwidth_gbs,share_of_peak,share_of_twin,efficiency,valid\r\n";
  for (const SavedReport& report : reports) {
    for (const Result& result : report.results) csv += join(row_of(report, result), ",") + "\r\n";
  }
  return csv;
}

}  // namespace kokkosctl
