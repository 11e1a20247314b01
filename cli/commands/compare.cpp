// kokkosctl compare: benchmark reports side by side, each against the first; or two profiles.
#include <fmt/format.h>

#include <cmath>

#include "base/terminal.hpp"
#include "commands/commands.hpp"
#include "compare/comparison.hpp"
#include "compare/profile_comparison.hpp"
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

/// The file's name, or its path where another file has that name.
std::string label_among(const Strings& files, const fs::path& file) {
  const auto has_its_name = [&](const fs::path& other) { return other.stem() == file.stem(); };
  const bool is_unique = std::count_if(files.begin(), files.end(), has_its_name) == 1;
  return shortened((is_unique ? file.stem() : file).string(), longest_label);
}

/// The first file has been read already, and may have been a pipe.
std::vector<SavedReport> read_reports(const Strings& files, const std::string& first_text) {
  std::vector<SavedReport> all;
  for (const fs::path file : files) {
    const std::string name = label_among(files, file);
    auto reports = parse_reports(all.empty() ? first_text : read_text(file), file);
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

int compare_profiles(const CompareOptions& options, const std::string& first_text,
                     const Output& page) {
  const Strings& files = options.reports;
  if (files.size() != 2) {
    throw UsageError(fmt::format("{} is a profile, and profiles are compared two at a time",
                                 in_quotes(files.front())),
                     "Name the baseline, then the new one. 'kokkosctl profile --show' shows one.");
  }
  if (!options.csv.empty()) {
    throw UsageError("--csv takes benchmark reports, not profiles", "Leave out --csv.");
  }
  const ProfileComparison comparison{{label_among(files, files[0]), label_among(files, files[1])},
                                     {ProfiledRun({parse_profile(first_text, files[0])}),
                                      ProfiledRun({parse_profile(read_text(files[1]), files[1])})}};
  print(to_text(comparison));
  const bool placed = page.file.empty() || page.write(to_html(comparison));
  if (options.fail_below && comparison.speed() < *options.fail_below) {
    throw Error(fmt::format("{} does not reach {:.3f} times the speed of {}", comparison.labels[1],
                            *options.fail_below, comparison.labels[0]));
  }
  return placed ? exit_success : exit_usage;
}

}  // namespace

int execute(const CompareOptions& options) {
  const Output page{"--html", OutputKind::page, options.html};
  const Output csv{"--csv", OutputKind::csv, options.csv};
  require_ratio(options.fail_below);
  require_usable_outputs({page, csv});
  const std::string first_text = read_text(options.reports.front());
  if (looks_like_profile(first_text)) return compare_profiles(options, first_text, page);
  const std::vector<SavedReport> reports = read_reports(options.reports, first_text);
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
