// kokkosctl bench: builds and runs the benchmark suites, and reports on them.
#include <array>
#include <ctime>

#include "base/terminal.hpp"
#include "bench/compile_times.hpp"
#include "bench/suites.hpp"
#include "commands/commands.hpp"
#include "hardware/allowance.hpp"
#include "report/benchmark.hpp"
#include "store/library.hpp"

namespace kokkosctl {
namespace {

/// Checked first, since to learn it at the end would waste the whole run.
void require_writable_report(const fs::path& output) {
  if (output.empty()) return require_writable_folder(".");
  require_writable_file(output, "--output");
}

void require_worth_timing(Backend backend) {
  if (backend != Backend::checked) return;
  throw UsageError("the checked back end is slow by design, so its timings would mean nothing",
                   "Use it to find mistakes, and measure another: --backend=openmp, say.");
}

struct Subject {
  Configuration configuration;
  Installation kokkos;
};

Subject own_library(const Store& store, const BenchOptions& options) {
  const Configuration configuration = configure({.backend = options.backend});
  require_worth_timing(configuration.backend);
  require_buildable(configuration);
  if (!configuration.reason.empty()) {
    print_status("Using", name_of(configuration.backend) + ". " + configuration.reason);
  }
  const fs::path prefix = obtain_library(store, configuration, options.jobs);
  return {configuration, examine_installation(store, prefix)};
}

Subject external_library(const Store& store, const BenchOptions& options) {
  const auto requested = parse_backend(options.backend);
  const Installation kokkos = examine_installation(store, resolved(options.kokkos_root));
  const std::string backend = kokkos.backend();
  if (requested && name_of(*requested) != backend) {
    throw UsageError("the Kokkos in " + in_quotes(kokkos.prefix) + " runs on " + backend +
                         ", not on " + name_of(*requested),
                     "Leave out --backend, or name another --kokkos-root.");
  }
  // For a back end that is not one of ours, we know only the host's tools.
  const auto configuration =
      configure({.backend = contains(backend_names(), backend) ? backend : "serial"});
  require_worth_timing(configuration.backend);
  require_buildable(configuration);
  return {configuration, kokkos};
}

Strings program_arguments(const BenchOptions& options, const Machine& machine) {
  Strings arguments;
  if (!machine.cpu.caches.empty()) {
    append(arguments, {"--cache-bytes", std::to_string(machine.cpu.caches.back().total_bytes)});
  }
  if (const auto memory = available_memory(); memory != 0) {
    append(arguments, {"--memory-bytes", std::to_string(memory)});
  }
  if (options.quick) arguments.emplace_back("--quick");
  append(arguments, options.arguments);
  return arguments;
}

/// The variables that shape a run: the user's, and thread binding where they left that open.
Variables program_environment(Backend backend) {
  Variables variables;
  if (backend == Backend::openmp)
    variables = {{"OMP_PROC_BIND", "spread"}, {"OMP_PLACES", "threads"}};
  for (const auto& [name, value] : current_environment()) {
    const bool shapes_run = starts_with_any(name, {"OMP_", "GOMP_", "KMP_", "KOKKOS_"}) ||
                            name.ends_with("_VISIBLE_DEVICES");
    if (shapes_run) variables[name] = value;
  }
  return variables;
}

std::string format_time(std::time_t time, const char* format) {
  std::array<char, 32> text{};
  std::strftime(text.data(), text.size(), format, std::gmtime(&time));
  return text.data();
}

/// Adds the suite's results to the report. Throws Error if it does not run to its end.
void run_suite(const fs::path& program, Report& report) {
  const std::string name = program.filename();
  const auto expected = leading_number(ask({program, "--list"}).value_or("")).value_or(0);
  Command command{{program}, report.environment};
  append(command.arguments, report.arguments);

  Progress progress;
  progress.update("", 0);
  std::size_t count = 0;
  bool all_valid = true;
  const auto pass_on = [&](const std::string& line) {
    progress.erase();
    print_note(line);
  };
  const auto on_output = [&](const std::string& line) {
    if (!line.starts_with('{')) return pass_on(line);  // from a profiling tool, say
    const Result& result = report.results.emplace_back(parse_result(line));
    all_valid = all_valid && result.valid;
    ++count;
    progress.update(result.name + " " + result.precision,
                    static_cast<double>(count) / static_cast<double>(std::max(count, expected)));
  };
  const auto status = run(command, {on_output, pass_on, [&] { progress.tick(); }});

  const bool ended_well = status.signal == 0 && status.code == (all_valid ? 0 : 1);
  if (!ended_well || count == 0 || count != expected) {
    throw Error(name + " " + status.describe() + " after " + std::to_string(count) + " of " +
                counted(expected, "result"));
  }
}

fs::path save(const std::string& json, const fs::path& output, const std::string& default_name) {
  if (output.empty()) return write_new_file(default_name, json);
  save_file(output, json);
  return output;
}

void require_success(const Report& report) {
  if (!report.errors.empty()) {
    throw Error(join(report.errors, "; "),
                "The lines above may say why. 'kokkosctl detect' shows what this machine can run.");
  }
  const auto wrong = std::count_if(report.results.begin(), report.results.end(),
                                   [](const Result& result) { return !result.valid; });
  if (wrong > 0) {
    throw Error(counted(static_cast<std::size_t>(wrong), "result") + " failed validation",
                "Do not trust this build. Try --backend=serial, or another compiler.");
  }
}

}  // namespace

int execute(const BenchOptions& options) {
  const Strings suites = choose_suites(options.suites);
  require_writable_report(options.output);

  const Store store;
  const bool external = !options.kokkos_root.empty();
  const auto [configuration, kokkos] = (external ? external_library : own_library)(store, options);
  Strings with_programs = suites;
  std::erase(with_programs, compile_suite);
  const auto programs =
      obtain_benchmarks(store, kokkos, configuration, with_programs, options.jobs);

  const std::time_t start = std::time(nullptr);
  const auto vendor = vendor_for(configuration.backend);
  Report report{.machine = make_detection(configuration.machine),
                .kokkos = kokkos,
                .external = external,
                .compiler = configuration.toolchains.cxx.title(),
                .gpu_compiler = vendor ? configuration.toolchains.gpu(*vendor).title() : "",
                .started = format_time(start, "%Y-%m-%dT%H:%M:%SZ"),
                .arguments = program_arguments(options, configuration.machine),
                .environment = program_environment(configuration.backend)};
  for (const auto& suite : suites) {
    print_status("Running", suite + " (" + kokkos.backend() + ")");
    try {
      if (suite == compile_suite) {
        time_compiles(store, configuration, options.quick, report);
      } else {
        run_suite(programs.at(suite), report);
      }
    } catch (const Error& error) {  // the other suites' results are still worth having
      report.errors.emplace_back(error.what());
    }
  }

  if (!report.results.empty()) {
    // Printed first, so that the results are seen even if the disk is full.
    const std::string json = to_json(report);
    print(options.json ? json : to_table(report.results));
    const std::string name =
        "kokkosctl-" + kokkos.backend() + format_time(start, "-%Y%m%d-%H%M%S.json");
    print_status("Wrote", save(json, options.output, name).string());
  }
  require_success(report);
  return exit_success;
}

}  // namespace kokkosctl
