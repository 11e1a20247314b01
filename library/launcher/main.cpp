// kokkos-launcher: stands in front of every C++ compile command of a project that uses a GPU build.
// It gives the files that use Kokkos to the GPU compiler, and runs any other command as it is.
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
    "usage: kokkos-launcher (--nvcc=PATH | --clang=PATH) [--host=COMPILER] [--flag=GPU_FLAG]...\n"
    "                       [WRAPPER...] COMPILER ARGUMENT...\n";

std::optional<std::string> read_file(const std::string& path) {
  std::ifstream file(path);
  if (!file) return std::nullopt;
  return std::string(std::istreambuf_iterator<char>(file), {});
}

[[noreturn]] void run(Words command) {
  std::vector<char*> words;
  for (std::string& word : command) words.push_back(word.data());
  words.push_back(nullptr);
  execvp(words[0], words.data());
  throw std::runtime_error("cannot run " + command[0] + ": " + std::strerror(errno));
}

}  // namespace

int main(int argc, char** argv) try {
  const auto [route, command] = parse_invocation(Words(argv + 1, argv + argc));
  const std::optional<Words> routed = translate(route, expand_response_files(command, read_file));
  if (!routed) run(command);

  // By default ccache compares preprocessed text, of which nvcc prints the device pass alone: an
  // edit to host-only code would get the old object. In this mode it compares the files themselves.
  setenv("CCACHE_DEPEND", "1", 0);
  run(*routed);
} catch (const std::invalid_argument& error) {
  std::fprintf(stderr, "kokkos-launcher: %s\n%s", error.what(), usage);
  return 2;
} catch (const std::exception& error) {
  std::fprintf(stderr, "kokkos-launcher: %s\n", error.what());
  return 1;
}
