// Child processes, started by argument list and never through a shell.
#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>

#include "base/files.hpp"
#include "base/text.hpp"

namespace kokkosctl {

using Variables = std::map<std::string, std::string>;

struct Command {
  Strings arguments;
  Variables environment{};  // on top of ours
  std::optional<std::chrono::milliseconds> time_limit{};
};

struct Listeners {
  using Line = std::function<void(const std::string&)>;
  Line output;
  Line errors{};                 // if empty, standard error goes to `output`
  std::function<void()> tick{};  // called about ten times a second, or more
};

struct ExitStatus {
  int code = 0;
  int signal = 0;
  std::uint64_t peak_bytes = 0;  // the most memory that it, or any one of its children, held

  bool succeeded() const { return code == 0 && signal == 0; }
  std::string describe() const;  // "exited with status 2"
};

Variables current_environment();

/// The command as it would be typed.
std::string to_string(const Command& command);

/// The absolute path of an executable, given by path or by its name on PATH. Links are kept, since
/// compilers and ccache act on the name that they are called by.
std::optional<fs::path> find_program(const std::string& name);

/// Runs `command` to its end, with no input, passing on each line that it prints. Throws
/// Interrupted after Ctrl-C, once the child has stopped.
ExitStatus run(const Command& command, const Listeners& listeners);

/// Runs `command` to its end, on our own terminal. Throws Interrupted as `run` does.
ExitStatus run_attached(const Command& command);

/// What a quick query prints on standard output; nothing if it is missing, fails or hangs.
std::optional<std::string> ask(const Strings& arguments);

/// Replaces this process, so that the program has our terminal, signals and exit status.
[[noreturn]] void become(const Strings& arguments);

}  // namespace kokkosctl
