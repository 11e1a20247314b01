// kokkos-launcher: stands in front of every C++ compile command of a project that uses a GPU build.
// It gives the files that use Kokkos to the GPU compiler, and runs any other command as it is.
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <iterator>

#include "command.hpp"

namespace {

using namespace kokkosctl::launcher;

constexpr const char* usage =
    "usage: kokkos-launcher (--nvcc=PATH | --clang=PATH) [--host=COMPILER] [--real=COMPILER]\n"
    "                       [--flag=GPU_FLAG]... [--link-flag=GPU_FLAG]...\n"
    "                       [WRAPPER...] COMPILER ARGUMENT...\n";

std::optional<std::string> read_file(const std::string& path) {
  std::ifstream file(path);
  if (!file) return std::nullopt;
  return std::string(std::istreambuf_iterator<char>(file), {});
}

std::vector<char*> pointers_to(Words& command) {
  std::vector<char*> words;
  for (std::string& word : command) words.push_back(word.data());
  words.push_back(nullptr);
  return words;
}

[[noreturn]] void become(Words command) {
  execvp(command[0].c_str(), pointers_to(command).data());
  throw std::runtime_error("cannot run " + command[0] + ": " + std::strerror(errno));
}

bool succeeds(Words command) {
  pid_t child = 0;
  if (const int error = posix_spawnp(&child, command[0].c_str(), nullptr, nullptr,
                                     pointers_to(command).data(), environ))
    throw std::runtime_error("cannot run " + command[0] + ": " + std::strerror(error));
  int status = 0;
  return waitpid(child, &status, 0) == child && status == 0;
}

}  // namespace

int main(int argc, char** argv) try {
  const auto [route, command] = parse_invocation(Words(argv + 1, argv + argc));
  const std::optional<Plan> plan = translate(route, expand_response_files(command, read_file));
  if (!plan) become(command);

  // By default ccache compares preprocessed text, of which nvcc prints the device pass alone: an
  // edit to host-only code would get the old object. In this mode it compares the files themselves.
  setenv("CCACHE_DEPEND", "1", 0);
  if (plan->commands.size() == 1) become(plan->commands.front());
  const bool done = std::all_of(plan->commands.begin(), plan->commands.end(), succeeds);
  for (const std::string& file : plan->temporaries) std::remove(file.c_str());
  return done ? 0 : 1;
} catch (const std::invalid_argument& error) {
  std::fprintf(stderr, "kokkos-launcher: %s\n%s", error.what(), usage);
  return 2;
} catch (const std::exception& error) {
  std::fprintf(stderr, "kokkos-launcher: %s\n", error.what());
  return 1;
}
