// A program prints a line of JSON for each result, and says beforehand how many there will be.
#include "bench/runner.hpp"
#include <fmt/format.h>

#include "bench/conditions.hpp"
#include "bench/suites.hpp"
#include "hardware/allowance.hpp"

namespace kokkosctl {
namespace {

constexpr std::string_view warning_mark = "warning: ";

const std::string& path_of(const Run& run) { return run.command.arguments[run.program_at]; }

}  // namespace

Runner::Runner(const std::vector<Subject>& subjects) {
  for (const Subject& subject : subjects) {
    for (const Run& run : subject.plan.runs) {
      if (!promised_.contains(path_of(run))) {
        Strings question{path_of(run), "--list"};
        append(question, subject.plan.arguments);
        promised_[path_of(run)] = leading_number(ask(question).value_or("")).value_or(0);
      }
      total_ += promised_[path_of(run)];
    }
  }
}

void Runner::measure(const Subject& subject, Report& report) {
  const auto& [configuration, plan, kokkos] = subject;
  for (const auto& warning : placement_warnings(plan, configuration.backend)) warn(report, warning);
  auto busy = busy_warning_now();
  if (busy) warn(report, *busy);

  const Usage before = read_usage();
  for (const Run& run : plan.runs) {
    progress_.erase();
    print_status("Running", fmt::format("{} ({})", run.title(), kokkos.backend()));
    const std::size_t done_after = done_ + promised_.at(path_of(run));
    try {
      run_program(run, report.peak_bandwidth_gbs * memories_used(run, plan, configuration), report);
    } catch (const Error& error) {
      report.errors.emplace_back(error.what());
    }
    done_ = done_after;
  }
  progress_.erase();

  // The ranks that a scheduler starts are no children of ours, and would count as other programs.
  if (!busy && plan.is_local) {
    busy = busy_warning(before, read_usage(), available_threads());
    if (busy) warn(report, *busy);
  }
  if (const auto noisy = noise_warning(report.results)) warn(report, *noisy);
}

void Runner::run_program(const Run& run, double peak_gbs, Report& report) {
  std::size_t count = 0;
  bool all_valid = true;
  const auto pass_on = [&](const std::string& line) {
    if (line.starts_with(warning_mark)) return warn(report, line.substr(warning_mark.size()));
    progress_.erase();
    print_note(line);
  };
  const auto on_output = [&](const std::string& line) {
    if (!line.starts_with('{')) return pass_on(line);  // from a profiling tool, say
    Result& result = report.results.emplace_back(parse_result(line));
    if (peak_gbs > 0 && result.bandwidth_gbs > 0 && is_bound_by_memory(result.suite, result.name)) {
      result.share_of_peak = result.bandwidth_gbs / peak_gbs;
    }
    all_valid = all_valid && result.valid;
    ++count;
    ++done_;
    show(result.title());
    if (run.ranks != 0 && result.ranks != run.ranks) {
      report.results.pop_back();
      throw Error(run.title() + " ran as separate programs: the launcher belongs to another MPI");
    }
  };
  show("");
  const auto status = kokkosctl::run(run.command, {on_output, pass_on, [&] { progress_.tick(); }});

  const std::size_t promised = promised_.at(path_of(run));
  const bool ended_well = status.signal == 0 && status.code == (all_valid ? 0 : 1);
  if (!ended_well || count == 0 || count != promised) {
    throw Error(fmt::format("bench_{} {} after {} of {}", run.title(), status.describe(), count,
                            counted(promised, "result")));
  }
}

void Runner::warn(Report& report, const std::string& warning) {
  if (contains(report.warnings, warning)) return;
  report.warnings.push_back(warning);
  progress_.erase();
  print_warning(warning);
}

void Runner::show(const std::string& activity) {
  progress_.update(activity, static_cast<double>(done_) /
                                 static_cast<double>(std::max({done_, total_, std::size_t{1}})));
}

}  // namespace kokkosctl
