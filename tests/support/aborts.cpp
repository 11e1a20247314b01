// Runs the test program a second time, to watch one statement abort.
#include "support/aborts.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <map>
#include <string_view>
#include <vector>

#if KOKKOSCTL_CATCH_VERSION == 3
#include <catch2/interfaces/catch_interfaces_capture.hpp>
#endif

namespace support {
namespace {

constexpr const char* site_variable = "KOKKOSCTL_TEST_ABORT_SITE";

// Shows that an abort came from the statement, and not from the code before it.
constexpr std::string_view reached = "[running the statement]\n";

std::string current_test() { return Catch::getResultCapture().getCurrentTestName(); }

// Catch2 reads its argument as a pattern.
std::string pattern_for(const std::string& test) {
  std::string pattern;
  for (const char letter : test) {
    if (std::string_view(R"(\,[]"~*)").find(letter) != std::string_view::npos) pattern += '\\';
    pattern += letter;
  }
  return pattern;
}

struct Ending {
  int status = 0;
  std::string output;
};

Ending run_again(const std::string& site) {
  std::string program = "/proc/self/exe";
  std::string pattern = pattern_for(current_test());
  std::string setting = std::string(site_variable) + "=" + site;
  const std::array<char*, 3> arguments{program.data(), pattern.data(), nullptr};
  std::vector<char*> environment{setting.data()};
  for (char** entry = environ; *entry != nullptr; ++entry) environment.push_back(*entry);
  environment.push_back(nullptr);

  std::array<int, 2> ends{};
  REQUIRE(pipe2(ends.data(), O_CLOEXEC) == 0);
  const auto [reading, writing] = ends;
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, writing, STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, writing, STDERR_FILENO);
  pid_t child = 0;
  const int spawn_error =
      posix_spawn(&child, program.c_str(), &actions, nullptr, arguments.data(), environment.data());
  posix_spawn_file_actions_destroy(&actions);
  close(writing);

  Ending ending;
  std::array<char, 4096> buffer{};
  for (ssize_t count = 0; (count = read(reading, buffer.data(), buffer.size())) > 0;) {
    ending.output.append(buffer.data(), static_cast<std::size_t>(count));
  }
  close(reading);
  REQUIRE(spawn_error == 0);
  REQUIRE(waitpid(child, &ending.status, 0) == child);
  return ending;
}

}  // namespace

AbortCheck::AbortCheck(const char* file, int line) {
  // Loops, sections and generators come to the same line more than once.
  static std::map<std::string, int> arrivals;
  const std::string place = std::string(file) + ":" + std::to_string(line) + ", " + current_test();
  site_ = place + ", arrival " + std::to_string(++arrivals[place]);
}

bool AbortCheck::runs_here() const {
  const char* wanted = std::getenv(site_variable);
  if (wanted == nullptr || site_ != wanted) return false;

  const rlimit no_core_file{0, 0};
  setrlimit(RLIMIT_CORE, &no_core_file);
  std::signal(SIGABRT, SIG_DFL);  // Catch2's report would quote the test, and with it the text
  std::fflush(stdout);
  std::fwrite(reached.data(), 1, reached.size(), stderr);
  return true;
}

void AbortCheck::leave(const char* reason) {
  std::fprintf(stderr, "%s\n", reason);
  std::_Exit(EXIT_SUCCESS);
}

void AbortCheck::require(const std::string& text) const {
  if (std::getenv(site_variable) != nullptr) return;  // on the way to another statement

  const auto [status, output] = run_again(site_);
  INFO("REQUIRE_ABORTS_WITH at " << site_ << " printed:\n" << output);
  const std::size_t start = output.find(reached);
  REQUIRE(start != std::string::npos);
  const bool aborted = WIFSIGNALED(status) && WTERMSIG(status) == SIGABRT;
  REQUIRE(aborted);
  REQUIRE_THAT(output.substr(start + reached.size()), contains(text));
}

}  // namespace support
