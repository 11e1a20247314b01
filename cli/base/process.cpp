// Starts children, reads their output and waits for them.
#include "base/process.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstring>

#include "base/signals.hpp"

namespace kokkosctl {
namespace {

constexpr int tick_ms = 100;

/// Generous, since a GPU driver that is not kept loaded takes seconds to start for each card.
constexpr std::chrono::seconds query_time_limit{60};

std::vector<char*> null_terminated(const Strings& strings) {
  std::vector<char*> pointers;
  for (const auto& text : strings) pointers.push_back(const_cast<char*>(text.c_str()));
  pointers.push_back(nullptr);
  return pointers;
}

Strings assignments(Variables changes) {
  changes.merge(current_environment());
  Strings result;
  for (const auto& variable : changes) result.push_back(variable.first + "=" + variable.second);
  return result;
}

/// A pipe whose contents reach a listener line by line.
class LinePipe {
 public:
  explicit LinePipe(Listeners::Line listener) : LinePipe(open_pipe(), std::move(listener)) {}

  Descriptor& write_end() { return write_end_; }
  bool is_open() const { return read_end_.is_open(); }
  pollfd watch() const { return {read_end_.number(), POLLIN, 0}; }

  void read_some() {
    std::array<char, 16384> block;
    const auto count = read(read_end_.number(), block.data(), block.size());
    if (count == 0) finish();
    if (count <= 0) return;
    for (const char letter : std::string_view(block.data(), static_cast<std::size_t>(count))) {
      if (letter == '\n') {
        listener_(std::exchange(line_, {}));
      } else {
        line_ += letter;
      }
    }
  }

  void finish() {
    read_end_.close();
    if (!line_.empty()) listener_(std::exchange(line_, {}));
  }

 private:
  LinePipe(std::array<int, 2> ends, Listeners::Line listener)
      : read_end_(ends[0]), write_end_(ends[1]), listener_(std::move(listener)) {}

  static std::array<int, 2> open_pipe() {
    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_CLOEXEC) != 0) throw Error(cannot("open", "a pipe"));
    return ends;
  }

  Descriptor read_end_;
  Descriptor write_end_;
  Listeners::Line listener_;
  std::string line_;
};

/// Where a child's standard output and standard error go.
struct Streams {
  int output;
  int errors;
};

/// A child whose output is captured has a process group of its own, so that one signal reaches all
/// that it starts. Any other stays in ours, since only that group may read the terminal.
class Child {
 public:
  Child(const Command& command, std::optional<Streams> captured) {
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    if (captured) {
      posix_spawn_file_actions_addopen(&files, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
      posix_spawn_file_actions_adddup2(&files, captured->output, STDOUT_FILENO);
      posix_spawn_file_actions_adddup2(&files, captured->errors, STDERR_FILENO);
      posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
    }

    const Strings variables = assignments(command.environment);
    const std::string& program = command.arguments.front();
    const int failure =
        posix_spawnp(&id_, program.c_str(), &files, &attributes,
                     null_terminated(command.arguments).data(), null_terminated(variables).data());
    posix_spawn_file_actions_destroy(&files);
    posix_spawnattr_destroy(&attributes);
    if (failure != 0)
      throw Error(fmt::format("cannot run '{}': {}", program, std::strerror(failure)));
    signal_target_ = captured ? -id_ : id_;
    forward_signals_to(signal_target_);
  }

  Child(const Child&) = delete;

  ~Child() {
    if (!ended_) kill(signal_target_, SIGKILL);
    forward_signals_to(0);
  }

  void wait() {
    while (!ended_) reap(0);
  }

  bool has_ended() {
    if (!ended_) reap(WNOHANG);
    return ended_;
  }

  ExitStatus status() const {
    if (WIFSIGNALED(status_)) return {.signal = WTERMSIG(status_)};
    return {.code = WEXITSTATUS(status_),
            .peak_bytes = static_cast<std::uint64_t>(usage_.ru_maxrss) << 10};
  }

 private:
  void reap(int options) {
    const pid_t found = wait4(id_, &status_, options, &usage_);
    if (found < 0 && errno == EINTR) return;
    ended_ = found != 0;
    if (found < 0) throw Error(fmt::format("lost a child's exit status: {}", std::strerror(errno)));
  }

  DeferInterrupts until_ended_;
  pid_t id_ = 0;
  pid_t signal_target_ = 0;
  int status_ = 0;
  rusage usage_{};
  bool ended_ = false;
};

}  // namespace

std::string ExitStatus::describe() const {
  if (signal == 0) return fmt::format("exited with status {}", code);
  return fmt::format("was ended by signal {} ({})", signal, strsignal(signal));
}

Variables current_environment() {
  Variables variables;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string assignment = *entry;
    const auto equals = assignment.find('=');
    variables.emplace(assignment.substr(0, equals), assignment.substr(equals + 1));
  }
  return variables;
}

std::string to_string(const Command& command) {
  Strings words;
  for (const auto& variable : command.environment) {
    words.push_back(variable.first + "=" + shell_quoted(variable.second));
  }
  for (const auto& argument : command.arguments) words.push_back(shell_quoted(argument));
  return join(words, " ");
}

std::optional<fs::path> find_program(const std::string& name) {
  const Strings folders = contains(name, '/') ? Strings{"."} : split(environment("PATH"), ':');
  for (const auto& folder : folders) {
    fs::path file = fs::absolute(fs::path(folder) / name).lexically_normal();
    if (access(file.c_str(), X_OK) == 0 && fs::is_regular_file(file)) return file;
  }
  return std::nullopt;
}

ExitStatus run(const Command& command, const Listeners& listeners) {
  throw_if_interrupted();
  const auto start = std::chrono::steady_clock::now();
  LinePipe output(listeners.output);
  LinePipe errors(listeners.errors);
  Child child(command, Streams{output.write_end().number(),
                               (listeners.errors ? errors : output).write_end().number()});
  output.write_end().close();
  errors.write_end().close();

  // Stop when the child ends, not when the pipes close: a daemon that it started may keep them
  // open.
  while (true) {
    const bool ended = child.has_ended();
    const bool reading = output.is_open() || errors.is_open();
    std::array watches{output.watch(), errors.watch()};
    const int ready = poll(watches.data(), watches.size(), ended ? 0 : reading ? tick_ms : 1);
    if (ended && ready == 0) break;
    if (watches[0].revents != 0) output.read_some();
    if (watches[1].revents != 0) errors.read_some();
    if (listeners.tick) listeners.tick();
    if (command.time_limit && std::chrono::steady_clock::now() - start > *command.time_limit) {
      return {.signal = SIGKILL};  // not waited for: one that hangs in a driver never ends
    }
  }
  output.finish();
  errors.finish();
  throw_if_interrupted();
  return child.status();
}

ExitStatus run_attached(const Command& command) {
  throw_if_interrupted();
  Child child(command, std::nullopt);
  child.wait();
  throw_if_interrupted();
  return child.status();
}

std::optional<std::string> ask(const Strings& arguments) {
  if (!find_program(arguments.front())) return std::nullopt;
  std::string answer;
  const auto status = run({.arguments = arguments, .time_limit = query_time_limit},
                          {.output = [&](const std::string& line) { answer += line + "\n"; },
                           .errors = [](const std::string&) {}});
  if (!status.succeeded()) return std::nullopt;
  return answer;
}

void become(const Strings& arguments) {
  throw_if_interrupted();
  std::fflush(nullptr);
  execv(arguments.front().c_str(), null_terminated(arguments).data());
  throw Error(cannot("run", arguments.front()));
}

}  // namespace kokkosctl
