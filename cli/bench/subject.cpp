// Chooses, builds and describes each Kokkos to be measured.
#include "bench/subject.hpp"

#include <fmt/chrono.h>
#include <fmt/ranges.h>
#include <sys/utsname.h>

#include <ctime>

#include "base/digest.hpp"
#include "base/resources.hpp"
#include "base/terminal.hpp"
#include "store/library.hpp"

namespace kokkosctl {
namespace {

void require_worth_timing(Backend backend) {
  if (kind_of(backend) != BackendKind::simulated) return;
  throw UsageError(
      "the " + name_of(backend) + " back end is slow by design, so its timings would mean nothing",
      "Use it to find mistakes, and measure another: --backend=openmp, say.");
}

/// Each back end once, even if "auto" comes to one that is also named.
std::vector<Subject> own_libraries(const BenchOptions& options) {
  for (const auto& name : options.backends) {
    if (const auto backend = parse_backend(name)) require_worth_timing(*backend);
  }
  std::vector<Subject> subjects;
  std::vector<Backend> seen;
  for (const auto& name : options.backends) {
    const Configuration configuration = configure({.backend = name});
    if (contains(seen, configuration.backend)) continue;
    seen.push_back(configuration.backend);
    subjects.push_back({configuration, {}});
  }
  return subjects;
}

Subject external_library(const Store& store, const BenchOptions& options) {
  std::vector<std::optional<Backend>> requested(options.backends.size());
  std::transform(options.backends.begin(), options.backends.end(), requested.begin(),
                 parse_backend);
  const Installation kokkos = examine_installation(store, resolved(options.kokkos_root));
  const std::string backend = kokkos.backend();
  for (const auto& wanted : requested) {
    if (!wanted || name_of(*wanted) == backend) continue;
    throw UsageError(fmt::format("the Kokkos in {} runs on {}, not on {}", in_quotes(kokkos.prefix),
                                 backend, name_of(*wanted)),
                     "Leave out --backend, or name another --kokkos-root.");
  }
  // For a back end that is not one of ours, we know only the host's tools.
  const auto configuration =
      configure({.backend = contains(backend_names(), backend) ? backend : "serial"});
  require_worth_timing(configuration.backend);
  return {configuration, {}, kokkos};
}

void require_flags_to_apply(const BenchOptions& options, const std::vector<Subject>& subjects) {
  const auto is_threaded = [](const Subject& each) {
    return has_threads(each.configuration.backend);
  };
  const bool sets_threads = options.scaling || !options.threads.empty();
  if (sets_threads && std::none_of(subjects.begin(), subjects.end(), is_threaded)) {
    throw UsageError("the " + name_of(subjects.front().configuration.backend) +
                         " back end has no number of threads to choose",
                     "To measure the CPU's threads, use --backend=openmp.");
  }
  const auto is_on_gpu = [](const Subject& each) {
    return vendor_for(each.configuration.backend).has_value();
  };
  if (options.peak_gbs && std::any_of(subjects.begin(), subjects.end(), is_on_gpu) &&
      !std::all_of(subjects.begin(), subjects.end(), is_on_gpu)) {
    throw UsageError("one --peak cannot serve both a CPU and a GPU",
                     "Measure them in two runs, then use 'kokkosctl compare'.");
  }
}

void build(const Store& store, const BenchOptions& options, Subject& subject) {
  const Configuration& configuration = subject.configuration;
  if (options.kokkos_root.empty()) {
    if (!configuration.reason.empty()) {
      print_status("Using", name_of(configuration.backend) + ". " + configuration.reason);
    }
    subject.kokkos =
        examine_installation(store, obtain_library(store, configuration, options.jobs));
  }
  const auto programs = obtain_benchmarks(store, subject.kokkos, configuration,
                                          subject.plan.programs(), options.jobs);
  for (Run& run : subject.plan.runs) {
    run.command.arguments[run.program_at] = programs.at(run.program);
  }
}

std::string digest_of(const fs::path& sources) {
  return digest(Recipe{"", "", {sources}, {}}.describe());
}

/// The variables, such as CXXFLAGS, that count towards a build's key in the store.
Variables build_environment(const Configuration& configuration) {
  const Strings settings = toolchain_settings(configuration);
  Variables variables = current_environment();
  std::erase_if(variables, [&](const auto& variable) {
    return !contains(settings, variable.first + "=" + variable.second);
  });
  return variables;
}

/// With the back end and the sizes spelt out, since those follow the machine's state.
Strings repeating_command(const Subject& subject, const BenchOptions& options,
                          const Strings& suites) {
  Strings command{"kokkosctl", "bench"};
  append(command, suites);
  const Backend backend = subject.configuration.backend;
  command.push_back(options.kokkos_root.empty()
                        ? "--backend=" + name_of(backend)
                        : "--kokkos-root=" + subject.kokkos.prefix.string());
  const auto add_counts = [&](const std::string& flag, const std::vector<unsigned>& counts) {
    if (!counts.empty()) command.push_back(fmt::format("{}={}", flag, fmt::join(counts, ",")));
  };
  if (options.quick) command.emplace_back("--quick");
  if (options.sweep) command.emplace_back("--sweep");
  if (has_threads(backend) && options.scaling) command.emplace_back("--scaling");
  if (has_threads(backend)) add_counts("--threads", options.threads);
  add_counts("--ranks", options.ranks);
  if (!options.launcher.empty()) command.push_back("--launcher=" + options.launcher);
  if (options.peak_gbs) command.push_back(fmt::format("--peak={:.3f}", *options.peak_gbs));
  command.emplace_back("--");
  append(command, subject.plan.sizing);
  append(command, options.arguments);
  return command;
}

std::string time_now() {
  const std::time_t now = std::time(nullptr);
  return fmt::format("{:%Y-%m-%dT%H:%M:%SZ}", *std::gmtime(&now));
}

}  // namespace

std::vector<Subject> prepare_subjects(const Store& store, const BenchOptions& options,
                                      const Strings& suites) {
  auto subjects = options.kokkos_root.empty() ? own_libraries(options)
                                              : std::vector{external_library(store, options)};
  require_flags_to_apply(options, subjects);
  for (Subject& subject : subjects) {
    require_buildable(subject.configuration);
    subject.plan = make_plan(options, suites, subject.configuration);
  }
  for (Subject& subject : subjects) build(store, options, subject);
  return subjects;
}

Report start_report(const Subject& subject, const BenchOptions& options, const Strings& suites) {
  const auto& [configuration, plan, kokkos] = subject;
  const bool external = !options.kokkos_root.empty();
  const auto vendor = vendor_for(configuration.backend);
  utsname system{};
  uname(&system);
  Report report{.machine = make_detection(configuration.machine),
                .kokkos = kokkos,
                .external = external,
                .compiler = configuration.toolchains.cxx.title(),
                .gpu_compiler = vendor ? configuration.toolchains.gpu(*vendor).title() : "",
                .library_sources = external ? "" : digest_of(resource("library")),
                .benchmark_sources = digest_of(resource("benchmarks")),
                .build_environment = build_environment(configuration),
                .started = time_now(),
                .host = system.nodename,
                .system = join({system.sysname, system.release}, " "),
                .quick = options.quick,
                .command = repeating_command(subject, options, suites),
                .arguments = plan.arguments,
                .environment = plan.environment,
                .peak_bandwidth_gbs = peak_bandwidth(options, configuration)};
  for (const Run& run : plan.runs) report.programs.push_back(to_string(run.command));
  return report;
}

}  // namespace kokkosctl
