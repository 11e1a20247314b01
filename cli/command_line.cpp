// Every command's flags and help. The only file that includes CLI11, which is slow to compile.
#include "command_line.hpp"

#include <CLI/CLI.hpp>
#include <functional>
#include <map>
#include <memory>

#include "base/terminal.hpp"
#include "bench/suites.hpp"
#include "commands/commands.hpp"

namespace kokkosctl {
namespace {

/// An empty value, as from an unset shell variable, must not pass for an option that was left out.
template <class Value>
CLI::Option* add_value(CLI::App& app, const std::string& name, Value& value,
                       const std::string& type, const std::string& help) {
  const auto not_empty = [](const std::string& text) { return text.empty() ? "it is empty" : ""; };
  return app.add_option(name, value, help)->type_name(type)->check(not_empty, "");
}

/// Takes "A,B" as one argument, so that it cannot swallow a name that follows it.
template <class Value>
CLI::Option* add_list(CLI::App& app, const std::string& name, std::vector<Value>& values,
                      const std::string& type, const std::string& help) {
  return add_value(app, name, values, type + "[," + type + "]", help)
      ->delimiter(',')
      ->allow_extra_args(false);
}

CLI::Validator is_count() { return CLI::Range(1, 1'000'000).description(""); }

CLI::Option* add_launcher(CLI::App& app, std::string& launcher) {
  return add_value(app, "--launcher", launcher, "COMMAND",
                   "Start the ranks with this program and flags (default: srun or mpiexec)");
}

void add_start(CLI::App& app, Start& start) {
  add_value(app, "--target", start.target, "NAME", "The program to run, where there are several");
  auto* ranks = add_value(app, "--ranks", start.ranks, "N", "Run it on this many MPI ranks");
  add_launcher(app, start.launcher)->needs(ranks->check(is_count()));
}

void add_backend(CLI::App& app, std::string& backend, const std::string& fallback) {
  add_value(app, "--backend", backend, "B",
            join(backend_names(), ", ") + " (default: " + fallback + ")");
}

void add_topology(CLI::App& app, std::string& file) {
  add_value(app, "--topology", file, "FILE",
            "Use the machine in this hwloc XML dump, not this one");
}

void add_jobs(CLI::App& app, unsigned& jobs) {
  app.add_option("-j,--jobs", jobs,
                 "Compile this many files at once (default: one for each thread)")
      ->type_name("N")
      ->check(CLI::Range(1, 4096).description(""));
}

void add_configuration(CLI::App& app, std::string& name) {
  add_value(app, "--config", name, "NAME", "Use this configuration of the project's .kokkosctl")
      ->transform([](const std::string& typed) { return lower(typed); });
}

void add_variant(CLI::App& app, Request& request) {
  auto* debug = app.add_flag_callback(
      "--debug", [&request] { request.debug = true; },
      "Build with debug information, assertions and bounds checks");
  app.add_flag_callback(
         "--release", [&request] { request.debug = false; },
         "Build without them, whatever the last build or .kokkosctl says")
      ->excludes(debug);
  app.add_flag("--sanitize", request.sanitizers,
               "Build with the address and undefined sanitizers, or with those after =");
}

void add_verbose(CLI::App& app) {
  app.add_flag_callback("-v,--verbose", set_verbose, "Show each command, and all that it prints");
}

/// For a command that repeats the last build.
void add_changes(CLI::App& app, Request& request) {
  add_configuration(app, request.name);
  add_backend(app, request.backend, "that of the last 'build'");
  add_variant(app, request);
}

void add_architectures(CLI::App& app, Request& request) {
  app.add_option("--arch", request.architectures,
                 "Such as HOPPER90, sm_90, h100, ZEN3 or native (default: detected)")
      ->type_name("A[,A]")
      ->delimiter(',')
      ->allow_extra_args(false);
}

void add_request(CLI::App& app, Request& request) {
  add_configuration(app, request.name);
  add_backend(app, request.backend, "the project's, or auto");
  add_architectures(app, request);
  add_topology(app, request.topology);
  add_variant(app, request);
}

// Each of these declares a command's flags, and returns where the arguments after "--" go, if the
// command takes any.

Strings* declare(CLI::App& app, DetectOptions& options) {
  app.add_flag("--json", options.json, "Print JSON");
  add_topology(app, options.topology);
  return nullptr;
}

Strings* declare(CLI::App& app, BuildOptions& options) {
  add_value(app, "DIR", options.project, "",
            "A CMake project (default: the current one, if it has a .kokkosctl)");
  add_request(app, options.request);
  add_list(app, "--target", options.targets, "T", "Build only these targets of the project");
  add_value(app, "--prefix", options.prefix, "DIR", "Also install the library there");
  app.add_flag("--dry-run", options.dry_run, "Show what would be built, and write nothing");
  add_jobs(app, options.jobs);
  add_verbose(app);
  app.footer("Arguments after -- go to CMake.");
  return &options.request.cmake_arguments;
}

Strings* declare(CLI::App& app, NewOptions& options) {
  auto* name = add_value(app, "NAME", options.name, "", "The project's folder, new or empty");
  add_value(app, "--template", options.template_name, "T",
            "A template, by name or as a folder of your own (default: saxpy)");
  app.add_flag("--list", options.list, "List the templates")->excludes(name);
  return nullptr;
}

Strings* declare(CLI::App& app, InitOptions& options) {
  add_value(app, "DIR", options.project, "", "The project's top folder (default: the current one)");
  add_backend(app, options.request.backend, "auto");
  add_architectures(app, options.request);
  app.add_flag_callback("-v,--verbose", set_verbose, "List every use, not only the first of each");
  app.footer("Definitions after --, such as -DWITH_MPI=ON, become the project's options.");
  return &options.request.cmake_arguments;
}

Strings* declare(CLI::App& app, RunOptions& options) {
  add_changes(app, options.request);
  add_start(app, options.start);
  add_value(app, "--under", options.start.under, "COMMAND",
            "Run it under this tool, such as gdb or valgrind");
  add_jobs(app, options.jobs);
  add_verbose(app);
  app.footer("Arguments after -- go to the program.");
  return &options.start.arguments;
}

Strings* declare(CLI::App& app, CheckOptions& options) {
  add_configuration(app, options.configuration);
  add_start(app, options.start);
  app.add_flag("--tests", options.tests, "Check the project's tests, in place of its program")
      ->excludes("--target", "--ranks");
  app.add_flag("--json", options.json,
               "Print JSON, and send the program's output to standard error");
  add_value(app, "--excuse", options.excused, "LABEL", "Report nothing about this View or kernel")
      ->allow_extra_args(false);
  add_jobs(app, options.jobs);
  add_verbose(app);
  app.footer("Arguments after -- go to the program, or to CTest.");
  return &options.start.arguments;
}

Strings* declare(CLI::App& app, TestOptions& options) {
  add_changes(app, options.request);
  add_value(app, "--target", options.target, "NAME",
            "Build only this, and run the tests that use it");
  add_jobs(app, options.jobs);
  add_verbose(app);
  app.footer("Arguments after -- go to CTest.");
  return &options.arguments;
}

Strings* declare(CLI::App& app, BenchOptions& options) {
  app.add_option("SUITE", options.suites,
                 join(suite_names(), ", ") + " (default: " + join(choose_suites({}), ", ") + ")")
      ->type_name("");
  add_list(app, "--backend", options.backends, "B",
           join(backend_names(), ", ") + " (default: auto)");
  app.add_flag("--quick", options.quick, "Use smaller arrays and fewer samples");
  app.add_flag("--sweep", options.sweep, "Measure eight sizes, from the cache out to the memory");
  auto* threads = add_list(app, "--threads", options.threads, "N", "Measure on this many threads");
  app.add_flag("--scaling", options.scaling, "Measure on 1, 2, 4... threads, up to all")
      ->excludes(threads->check(is_count()));
  add_list(app, "--ranks", options.ranks, "N", "Measure on this many MPI ranks at once")
      ->check(is_count());
  add_launcher(app, options.launcher);
  add_value(app, "--peak", options.peak_gbs, "GB/S",
            "The memory's peak bandwidth, of one node or GPU (default: a known GPU's)");
  add_value(app, "--output", options.output, "FILE",
            "Write the report there (default: a new file here)");
  add_value(app, "--csv", options.csv, "FILE", "Also write the results there, for a spreadsheet");
  app.add_flag("--json", options.json, "Print the report in place of the table");
  add_value(app, "--kokkos-root", options.kokkos_root, "PREFIX",
            "Measure this installed Kokkos, not our library");
  add_jobs(app, options.jobs);
  app.footer("Arguments after --, such as --kokkos-num-threads=4, go to the benchmarks.");
  return &options.arguments;
}

Strings* declare(CLI::App& app, CompareOptions& options) {
  add_value(app, "REPORT", options.reports, "",
            "Files from 'bench', or two from 'profile'; the first is the baseline")
      ->required();
  add_value(app, "--html", options.html, "FILE", "Also write a page with plots");
  add_value(app, "--csv", options.csv, "FILE", "Also write every result, for a spreadsheet");
  auto* gate =
      add_value(app, "--fail-below", options.fail_below, "RATIO",
                "Exit with 1 if a speed is below this share of the baseline's, or is missing");
  app.add_flag("--allow-missing", options.allow_missing,
               "Let --fail-below pass although results of the baseline are missing")
      ->needs(gate);
  return nullptr;
}

Strings* declare(CLI::App& app, ProfileOptions& options) {
  auto* output =
      add_value(app, "--output", options.output, "FILE", "Write every figure there, as JSON");
  auto* trace =
      add_value(app, "--trace", options.trace, "FILE", "Write a timeline there, for Perfetto");
  add_value(app, "--html", options.html, "FILE", "Also write a page with plots and the advice");
  add_value(app, "--kernels", options.kernels, "FILE",
            "Take each kernel's bytes from here (default: the project's last 'check')");
  add_value(app, "--bandwidth", options.bandwidth, "REPORT",
            "Take the stream bandwidth from this 'bench' report (default: measure it)");
  auto* nvtx = app.add_flag("--nvtx", options.nvtx, "Name kernels, copies and regions for Nsight");
  auto* serialise = app.add_flag("--serialise", options.serialise,
                                 "Wait for the GPU around each kernel, and time it on the host");
  add_value(app, "--show", options.saved, "FILE", "Show these saved profiles, and run nothing")
      ->excludes(output, trace, nvtx, serialise);
  app.footer("The command to run comes after --.");
  return &options.command;
}

Strings* declare(CLI::App& app, FlagsOptions& options) {
  const auto add_entry = [&](const std::string& flag, const char* entry, const std::string& help) {
    app.add_flag_callback(flag, [&options, entry] { options.wanted.emplace_back(entry); }, help);
  };
  add_entry("--cxx", "cxx", "Print the compiler, which also links");
  add_entry("--cflags", "Cflags", "Print the flags to compile with");
  add_entry("--libs", "Libs", "Print the flags to link with");
  add_entry("--prefix", "prefix", "Print the folder that holds the library");
  add_request(app, options.request);
  add_jobs(app, options.jobs);
  app.footer("Arguments after -- go to the library's CMake.");
  return &options.request.cmake_arguments;
}

Strings* declare(CLI::App& /*app*/, DoctorOptions& /*options*/) { return nullptr; }
Strings* declare(CLI::App& /*app*/, ListOptions& /*options*/) { return nullptr; }

Strings* declare(CLI::App& app, CleanOptions& options) {
  add_value(app, "ENTRY", options.names, "",
            "How the entries' names start, such as cuda or benchmarks (default: all)");
  add_value(app, "--unused-for", options.unused_days, "DAYS",
            "Only those that nothing has used for this long")
      ->check(CLI::Range(1, 10000).description(""));
  app.add_flag("--force", options.force, "Also remove the libraries that projects use");
  app.add_flag("--dry-run", options.dry_run, "Show what would be removed, and remove nothing");
  return nullptr;
}

/// Runs a parsed command, given the arguments that came after "--".
using Action = std::function<int(const Strings&)>;

template <class Options>
std::pair<const std::string, Action> command(CLI::App& program, const std::string& name,
                                             const std::string& summary) {
  auto options = std::make_shared<Options>();
  Strings* passed_on = declare(*program.add_subcommand(name, summary)->footer(""), *options);
  return {name, [=](const Strings& rest) {
            if (passed_on != nullptr) {
              *passed_on = rest;
            } else if (!rest.empty()) {
              throw UsageError(name + " takes no arguments after --",
                               "See 'kokkosctl " + name + " --help'.");
            }
            return execute(*options);
          }};
}

}  // namespace

int run_command_line(Strings arguments) {
  CLI::App program("Builds, runs and measures Kokkos programs on the machine at hand.",
                   "kokkosctl");
  program.set_version_flag("--version", "kokkosctl " KOKKOSCTL_VERSION, "Print the version");
  program.require_subcommand(0, 1);
  program.footer("Start with 'kokkosctl detect', or 'kokkosctl new my-solver'.");
  const std::map<std::string, Action> actions{
      command<DetectOptions>(program, "detect",
                             "Show the hardware, the toolchains and what to build"),
      command<NewOptions>(program, "new", "Start a project from a template"),
      command<InitOptions>(program, "init", "Adopt an existing CMake project, without editing it"),
      command<BuildOptions>(program, "build", "Build the library, then the project"),
      command<RunOptions>(program, "run", "Build the current project and run its program"),
      command<TestOptions>(program, "test", "Build the current project and run its tests"),
      command<CheckOptions>(program, "check",
                            "Find the current project's GPU mistakes, with no GPU"),
      command<BenchOptions>(program, "bench", "Measure this machine and write a report"),
      command<CompareOptions>(program, "compare", "Set benchmark reports or profiles side by side"),
      command<ProfileOptions>(program, "profile",
                              "Run a Kokkos program, show where its time goes, and advise"),
      command<FlagsOptions>(program, "flags", "Print what a Makefile needs to use the library"),
      command<DoctorOptions>(program, "doctor", "Try each toolchain, and explain what fails"),
      command<ListOptions>(program, "list", "Show the builds in the store"),
      command<CleanOptions>(program, "clean", "Remove builds from the store")};

  const auto dashes = std::find(arguments.begin(), arguments.end(), "--");
  const Strings rest(dashes == arguments.end() ? dashes : dashes + 1, arguments.end());
  arguments.erase(dashes, arguments.end());

  const std::string name = arguments.empty() ? "--help" : arguments.front();
  if (!name.starts_with('-') && !actions.contains(name)) {
    Strings names;
    for (const auto& action : actions) names.push_back(action.first);
    throw unknown_name("command", name, names);
  }
  try {
    program.parse(Strings(arguments.rbegin(), arguments.rend()));  // CLI11 reads from the back
  } catch (const CLI::Success& request) {                          // for help or the version
    return program.exit(request);
  } catch (const CLI::ParseError& error) {
    const std::string topic = actions.contains(name) ? name + " " : "";
    throw UsageError(error.what(), "See 'kokkosctl " + topic + "--help'.");
  }
  if (actions.contains(name)) return actions.at(name)(rest);
  print(program.help());
  return exit_success;
}

}  // namespace kokkosctl
