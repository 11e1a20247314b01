// Runs CMake's configure, build and install steps.
#include "toolchain/cmake.hpp"
#include <fmt/format.h>

#include <cctype>

#include "hardware/allowance.hpp"
#include "toolchain/cmake_files.hpp"
#include "toolchain/first_error.hpp"

namespace kokkosctl {
namespace {

constexpr std::string_view trace_file = "kokkosctl-trace.json";

/// The number in a line such as "[ 42%] Building x.o".
std::optional<std::uint64_t> percentage(const std::string& line) {
  if (!line.starts_with('[') || line.find("%] ") != 4) return std::nullopt;
  return leading_number(trim(line.substr(1, 3)));
}

/// CMake and Ninja echo their own doings, which say nothing about the cause of a failure.
bool is_chatter(const std::string& line, const std::string& previous) {
  const bool is_failed_command = previous.starts_with("FAILED: ");
  return is_failed_command ||
         starts_with_any(
             line, {"-- ", "ninja: no work", "ninja: build stopped", "Not searching for unused",
                    "Running with trace", "Trace will be written"});
}

bool mentions(const std::string& line, std::string_view word) {
  return lower(line).find(word) != std::string::npos;
}

/// Before 1.12, Ninja cuts a header's path at an apostrophe, and so finds every object out of date.
std::string generator_for(const Strings& arguments) {
  const bool prefer_make = contains(join(arguments, " "), '\'') && find_program("make");
  return !prefer_make && find_program("ninja") ? "Ninja" : "Unix Makefiles";
}

std::string path_advice(const fs::path& folder) {
  const auto letter = awkward_character(folder);
  if (!letter) return "";
  return printable(std::string(" CMake may have misread the ") + *letter + " in " +
                   in_quotes(folder) + ". KOKKOSCTL_HOME moves the store.");
}

}  // namespace

std::optional<char> awkward_character(const fs::path& path) {
  // CMake writes the others into its scripts, build files or linker flags without enough quoting.
  constexpr std::string_view harmless = " !%'()+-./=@_~";
  for (const unsigned char letter : path.native()) {
    if (letter < 0x80 && std::isalnum(letter) == 0 && !contains(harmless, letter)) return letter;
  }
  return std::nullopt;
}

Command cmake_configure_command(const fs::path& source, const fs::path& folder,
                                const Strings& options) {
  Command command{{"cmake", "-S", source, "-B", folder, "--no-warn-unused-cli"}};
  append(command.arguments, options);
  // Through the environment, so that a -G among the options still wins.
  command.environment["CMAKE_GENERATOR"] = generator_for(command.arguments);
  return command;
}

CMakeBuild::CMakeBuild(std::string subject, fs::path folder, fs::path log)
    : subject_(std::move(subject)),
      folder_(std::move(folder)),
      log_path_(std::move(log)),
      log_(log_path_) {
  if (!log_) throw Error(cannot("write", log_path_));
}

void CMakeBuild::configure(const fs::path& source, const Strings& options) {
  Command command = cmake_configure_command(source, folder_, options);
  if (notes_files_) {
    append(command.arguments,
           {"--trace-format=json-v1", "--trace-redirect=" + (folder_ / trace_file).string()});
  }
  step("configuring", command);
}

ExitStatus CMakeBuild::build(unsigned jobs, const Strings& targets) {
  // NINJA_STATUS makes Ninja report progress as Make does.
  Command command{{"cmake", "--build", folder_}, {{"NINJA_STATUS", "[%p] "}}};
  if (jobs == 0 && environment("CMAKE_BUILD_PARALLEL_LEVEL").empty()) jobs = available_threads();
  if (jobs != 0) append(command.arguments, {"--parallel", std::to_string(jobs)});
  for (const auto& target : targets) append(command.arguments, {"--target", target});
  if (is_verbose()) command.arguments.emplace_back("--verbose");
  if (notes_files_ && fs::exists(folder_ / "build.ninja")) {
    append(command.arguments, {"--", "-d", "keepdepfile"});  // Make keeps them unasked
  }
  return step("building", command);
}

void CMakeBuild::install(const fs::path& prefix) {
  step("installing", {{"cmake", "--install", folder_, "--prefix", prefix}, {{"DESTDIR", ""}}});
}

std::set<fs::path> CMakeBuild::files_read() const {
  std::set<fs::path> files = scripts_in_trace(folder_ / trace_file);
  files.merge(files_in_depfiles(folder_));
  return files;
}

std::string CMakeBuild::warnings() const {
  const std::string all = join(messages_, "\n");
  return mentions(all, "warning") ? all : "";
}

ExitStatus CMakeBuild::step(const std::string& activity, Command command) {
  command.environment.insert(environment_.begin(), environment_.end());
  log_ << "$ " << to_string(command) << '\n';
  if (is_verbose()) print_note("$ " + to_string(command));
  Progress progress;
  progress.update(activity);
  Strings messages;
  std::string previous;
  const auto on_line = [&](const std::string& line) {
    log_ << line << '\n' << std::flush;
    if (is_verbose()) {
      progress.erase();
      print_note(line);
    }
    if (const auto done = percentage(line)) {
      const std::string file = fs::path(line.substr(line.rfind(' ') + 1)).filename();
      progress.update(file, static_cast<double>(*done) / 100);
    } else if (!is_chatter(line, previous)) {
      messages.push_back(line);
    }
    previous = line;
  };
  const auto status = run(command, {.output = on_line, .tick = [&] { progress.tick(); }});
  if (!status.succeeded()) {
    throw Error(
        fmt::format("{} {} failed: cmake {}\n{}", activity, subject_, status.describe(),
                    first_error(messages)),
        fmt::format("The whole log is in {}.{}", in_quotes(log_path_), path_advice(folder_)));
  }
  append(messages_, messages);
  return status;
}

}  // namespace kokkosctl
