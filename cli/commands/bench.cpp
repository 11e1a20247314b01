// kokkosctl bench: builds and runs the benchmark suites, and reports on them.
#include <fmt/format.h>
#include <cmath>

#include "base/terminal.hpp"
#include "bench/compile_times.hpp"
#include "bench/runner.hpp"
#include "bench/suites.hpp"
#include "commands/commands.hpp"
#include "compare/comparison.hpp"
#include "mpi/launcher.hpp"
#include "report/outputs.hpp"

namespace kokkosctl {
namespace {

using Reports = std::vector<Report>;

Output report_output(const BenchOptions& options) {
  return {"--output", OutputKind::report, options.output};
}

Output csv_output(const BenchOptions& options) { return {"--csv", OutputKind::csv, options.csv}; }

/// Checked first, since to learn it at the end would waste the whole run.
void require_usable(const BenchOptions& options, const Strings& suites) {
  if (options.output.empty()) require_writable_folder(".");
  require_usable_outputs({report_output(options), csv_output(options)});
  if (options.peak_gbs && !(std::isfinite(*options.peak_gbs) && *options.peak_gbs >= 1)) {
    throw UsageError("--peak needs a bandwidth of 1 GB/s or more",
                     "For 8 channels of DDR5-4800, that is 8 x 4.8 x 8 bytes: --peak=307.2.");
  }
  if (!options.launcher.empty() && options.ranks.empty() && !contains(suites, halo_suite)) {
    throw UsageError("--launcher needs --ranks", "Say how many to start: --ranks=4.");
  }
  require_launcher(options.launcher);
}

Report measure(const Store& store, const Subject& subject, Runner& runner,
               const BenchOptions& options, const Strings& suites) {
  Report report = start_report(subject, options, suites);
  runner.measure(subject, report);
  if (contains(suites, compile_suite)) {
    print_status("Running", fmt::format("{} ({})", compile_suite, subject.kokkos.backend()));
    try {
      time_compiles(store, subject.configuration, options.quick, report);
    } catch (const Error& error) {  // the other suites' results are still worth having
      report.errors.emplace_back(error.what());
    }
  }
  relate(report.results);
  return report;
}

/// Several back ends each have a heading, and then their speed beside the first one's.
std::string tables_of(const Reports& reports, const std::vector<SavedReport>& saved) {
  if (reports.size() == 1) return to_table(reports.front().results);
  std::string text;
  for (const Report& report : reports) {
    if (report.results.empty()) continue;
    text += fmt::format("{}\n{}\n", styled(report.kokkos.backend(), Style::bold, stdout),
                        to_table(report.results));
  }
  const Comparison comparison(saved);
  for (std::size_t i = 1; i < saved.size(); ++i) {
    text += fmt::format("{}: {}\n", saved[i].label, comparison.summary(i));
  }
  return text;
}

/// "kokkosctl-cuda-20260131-120000.json"
std::string default_name(const Reports& reports) {
  std::string name = "kokkosctl-";
  for (const Report& report : reports) name += report.kokkos.backend() + "-";
  std::string time = reports.front().started;
  std::erase_if(time, [](char letter) { return contains(std::string_view("-:Z"), letter); });
  std::replace(time.begin(), time.end(), 'T', '-');
  return name + time + ".json";
}

/// Returns whether each output got the name that was asked for.
bool deliver(const Reports& reports, const BenchOptions& options) {
  const std::string json = to_json(reports);
  const auto saved = parse_reports(json, "the new report");
  // Printed first, so that the results are seen even if the disk is full.
  print(options.json ? json : tables_of(reports, saved));
  bool placed = true;
  if (options.output.empty()) {
    print_status("Wrote", write_new_file(default_name(reports), json).string());
  } else {
    placed = report_output(options).write(json);
  }
  if (!options.csv.empty()) placed &= csv_output(options).write(to_csv(saved));
  return placed;
}

void require_success(const Reports& reports) {
  Strings errors;
  std::size_t wrong = 0;
  for (const Report& report : reports) {
    const std::string owner = reports.size() == 1 ? "" : report.kokkos.backend() + ": ";
    for (const auto& error : report.errors) errors.push_back(owner + error);
    for (const Result& result : report.results) wrong += result.valid ? 0 : 1;
  }
  if (!errors.empty()) {
    throw Error(join(errors, "; "),
                "The lines above may say why. 'kokkosctl detect' shows what this machine can run.");
  }
  if (wrong > 0) {
    throw Error(counted(wrong, "result") + " failed validation",
                "Do not trust this build. Try --backend=serial, or another compiler.");
  }
}

}  // namespace

int execute(const BenchOptions& options) {
  const Strings suites = choose_suites(options.suites);
  require_usable(options, suites);
  const Store store;
  const std::vector<Subject> subjects = prepare_subjects(store, options, suites);

  Runner runner(subjects);
  Reports reports;
  bool has_results = false;
  for (const Subject& subject : subjects) {
    reports.push_back(measure(store, subject, runner, options, suites));
    has_results = has_results || !reports.back().results.empty();
  }
  const bool placed = !has_results || deliver(reports, options);
  require_success(reports);
  return placed ? exit_success : exit_usage;
}

}  // namespace kokkosctl
