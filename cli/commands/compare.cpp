// kokkosctl compare: benchmark reports side by side, each against the first.
#include <fmt/format.h>

#include <cmath>

#include "base/terminal.hpp"
#include "commands/commands.hpp"
#include "compare/comparison.hpp"
#include "report/layout.hpp"
#include "report/outputs.hpp"

namespace kokkosctl {
namespace {

constexpr std::size_t longest_label = 100;

void require_within_limits(const std::vector<SavedReport>& reports, const fs::path& last_read) {
  std::size_t results = 0;
  for (const auto& report : reports) results += report.results.size();
  if (reports.size() <= most_reports && results <= most_results) return;
  throw UsageError(fmt::format("with {}, there are more than {}", in_quotes(last_read),
                               results > most_results ? counted(most_results, "result")
                                                      : counted(most_reports, "report")),
                   "Compare fewer at a time.");
}

/// Each is labelled with its file's name, or with its path where another file has that name.
std::vector<SavedReport> read_reports(const Strings& files) {
  std::vector<SavedReport> all;
  for (const fs::path file : files) {
    const auto has_its_name = [&](const fs::path& other) { return other.stem() == file.stem(); };
    const bool is_unique = std::count_if(files.begin(), files.end(), has_its_name) == 1;
    const std::string name = shortened((is_unique ? file.stem() : file).string(), longest_label);
    auto reports = parse_reports(read_text(file), file);
    for (auto& report : reports)
      report.label = reports.size() == 1 ? name : name + " " + report.label;
    std::move(reports.begin(), reports.end(), std::back_inserter(all));
    require_within_limits(all, file);
  }
  return all;
}

void require_ratio(std::optional<double> ratio) {
  if (!ratio || (std::isfinite(*ratio) && *ratio > 0)) return;
  throw UsageError("--fail-below needs a ratio above zero", "With 0.9, a loss of over 10% fails.");
}

void require_speed(const Comparison& comparison, double ratio, bool allow_missing) {
  Strings reasons = comparison.shortfalls(ratio);
  const Strings omissions = allow_missing ? Strings() : comparison.omissions();
  append(reasons, omissions);
  if (reasons.empty()) return;
  throw Error(fmt::format("not everything reaches {:.3f} times the speed of {}\n  {}", ratio,
                          comparison.reports.front().label, join(reasons, "\n  ")),
              omissions.empty() ? "" : "To judge only what both have, add --allow-missing.");
}

}  // namespace

int execute(const CompareOptions& options) {
  const Output page{"--html", OutputKind::page, options.html};
  const Output csv{"--csv", OutputKind::csv, options.csv};
  require_ratio(options.fail_below);
  require_usable_outputs({page, csv});
  const std::vector<SavedReport> reports = read_reports(options.reports);
  const Comparison comparison(reports);
  if (options.fail_below && comparison.reports.size() < 2) {
    throw UsageError("--fail-below needs two reports",
                     "Name the baseline first, then the new one.");
  }
  print(to_text(comparison));

  // Both are made before either is written, so that Ctrl-C in the meantime replaces neither.
  const std::string html = page.file.empty() ? "" : to_html(comparison);
  const std::string rows = csv.file.empty() ? "" : to_csv(reports);
  bool placed = page.file.empty() || page.write(html);
  if (!csv.file.empty()) placed &= csv.write(rows);

  if (options.fail_below) require_speed(comparison, *options.fail_below, options.allow_missing);
  return placed ? exit_success : exit_usage;
}

}  // namespace kokkosctl
