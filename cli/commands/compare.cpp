// kokkosctl compare: benchmark reports side by side, each against the first.
#include <cmath>

#include "base/terminal.hpp"
#include "commands/commands.hpp"
#include "compare/comparison.hpp"

namespace kokkosctl {
namespace {

/// Each is labelled with its file's name, or with its path where another file has that name.
std::vector<SavedReport> read_reports(const Strings& files) {
  std::vector<SavedReport> all;
  for (const fs::path file : files) {
    const auto has_its_name = [&](const fs::path& other) { return other.stem() == file.stem(); };
    const bool is_unique = std::count_if(files.begin(), files.end(), has_its_name) == 1;
    const std::string name = printable((is_unique ? file.stem() : file).string());
    auto reports = parse_reports(read_text(file), file);
    for (auto& report : reports)
      report.label = reports.size() == 1 ? name : name + " " + report.label;
    append(all, reports);
  }
  return all;
}

void require_usable(const CompareOptions& options) {
  if (options.fail_below && !(std::isfinite(*options.fail_below) && *options.fail_below > 0)) {
    throw UsageError("--fail-below needs a ratio above zero",
                     "With 0.9, a loss of over 10% fails.");
  }
  if (options.html.empty()) return;
  require_writable_file(options.html, "--html");
  for (const auto& report : options.reports) {
    if (resolved(report) != resolved(options.html)) continue;
    throw UsageError("the page would replace the report " + in_quotes(report),
                     "Give --html another file.");
  }
}

}  // namespace

int execute(const CompareOptions& options) {
  require_usable(options);
  const Comparison comparison = compare(read_reports(options.reports));
  if (options.fail_below && comparison.reports.size() < 2) {
    throw UsageError("--fail-below needs two reports",
                     "Name the baseline first, then the new one.");
  }
  print(to_text(comparison));
  if (!options.html.empty()) {
    save_file(options.html, to_html(comparison));
    print_status("Wrote", options.html);
  }
  if (!options.fail_below) return exit_success;

  const Strings shortfalls = comparison.shortfalls(*options.fail_below);
  if (shortfalls.empty()) return exit_success;
  throw Error("not everything reaches " + format_fixed(*options.fail_below, 3) +
              " times the speed of " + comparison.reports.front().label + "\n  " +
              join(shortfalls, "\n  "));
}

}  // namespace kokkosctl
