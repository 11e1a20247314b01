// kokkos-launcher: stands in front of every C++ compile command of a project that uses a GPU build.
// It gives the files that use Kokkos to the GPU compiler, and runs any other command as it is.
#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <iterator>

#include "command.hpp"
#include "host_calls.hpp"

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

pid_t start(Words command, const posix_spawn_file_actions_t* actions = nullptr) {
  pid_t child = 0;
  if (const int error = posix_spawnp(&child, command[0].c_str(), actions, nullptr,
                                     pointers_to(command).data(), environ))
    throw std::runtime_error("cannot run " + command[0] + ": " + std::strerror(error));
  return child;
}

bool succeeds(const Words& command) {
  const pid_t child = start(command);
  int status = 0;
  return waitpid(child, &status, 0) == child && status == 0;
}

struct Outcome {
  bool succeeded;
  std::string errors;
};

Outcome outcome_of(const Words& command) {
  int ends[2];
  if (pipe2(ends, O_CLOEXEC) != 0)
    throw std::runtime_error(std::string("cannot make a pipe: ") + std::strerror(errno));
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, ends[1], STDERR_FILENO);
  const pid_t child = start(command, &actions);
  posix_spawn_file_actions_destroy(&actions);
  close(ends[1]);
  std::string text;
  char block[4096];
  for (ssize_t size = 0; (size = read(ends[0], block, sizeof block)) > 0;)
    text.append(block, static_cast<std::size_t>(size));
  close(ends[0]);
  int status = 0;
  return {waitpid(child, &status, 0) == child && status == 0, text};
}

// See host_calls.hpp. If nvcc cannot do one of these steps, its warning has to do.
std::set<std::string> host_calls_in(const Words& compile, const std::string& object) {
  const std::string ptx = object + ".calls.ptx";
  const std::string code = object + ".calls.cubin";
  MarkedPtx marked;
  if (outcome_of(to_plain_ptx(compile, ptx)).succeeded)
    marked = mark_null_calls(read_file(ptx).value_or(""));
  if (!marked.places.empty() && std::ofstream(ptx) << marked.text << std::flush)
    outcome_of(to_machine_code(compile, marked, ptx, code));
  const std::set<std::string> places = reached_places(marked, read_file(code).value_or(""));
  std::remove(ptx.c_str());
  std::remove(code.c_str());
  return places;
}

bool compiles_with_nvcc(const Route& route, const Words& command) {
  const auto has = [&](const std::string& word) {
    return std::count(command.begin(), command.end(), word) != 0;
  };
  return route.dialect == Dialect::nvcc && has(route.gpu_compiler) && (has("-c") || has("-dc")) &&
         has("-o");
}

bool run_step(const Route& route, const Words& command) {
  if (!compiles_with_nvcc(route, command)) return succeeds(command);
  const Outcome outcome = outcome_of(command);
  std::fputs(outcome.errors.c_str(), stderr);
  if (!outcome.succeeded || !warns_of_host_call(outcome.errors)) return outcome.succeeded;

  const Words compile(std::find(command.begin(), command.end(), route.gpu_compiler), command.end());
  const std::string object = *std::prev(std::find(compile.rbegin(), compile.rend(), "-o"));
  const std::set<std::string> places = host_calls_in(compile, object);
  for (const std::string& place : places)
    std::fprintf(stderr,
                 "%s: error: a kernel reaches this call to a function that only the host has. Give "
                 "that function KOKKOS_FUNCTION.\n",
                 place.c_str());
  if (!places.empty()) std::remove(object.c_str());
  return places.empty();
}

// With OMPI_CXX=nvcc_wrapper, the mpicxx that we or nvcc run as the host compiler starts this
// program again. That command is routed already. If the host compiler behind nvcc_wrapper is mpicxx
// as well, it must not come back a third time.
void pass_through_if_nested(const Words& command) {
  constexpr const char* running = "KOKKOSCTL_LAUNCHER_RUNNING";
  if (std::getenv(running) == nullptr) {
    setenv(running, "1", 1);
    return;
  }
  for (const char* variable : {"OMPI_CXX", "MPICH_CXX", "I_MPI_CXX"}) {
    const char* const value = std::getenv(variable);
    const std::string_view compiler = value != nullptr ? value : "";
    if (compiler.ends_with("nvcc_wrapper") || compiler.ends_with("kokkos-c++")) unsetenv(variable);
  }
  become(command);
}

// By default ccache compares preprocessed text, of which nvcc prints the device pass alone, so an
// edit to host-only code would get the old object. Its depend mode compares the files themselves,
// but works only for a command that lists them.
void keep_ccache_from_stale_objects(const Route& route, const Words& command) {
  const bool lists_files = std::any_of(command.begin(), command.end(), [](const std::string& word) {
    return is_one_of(word, {"-MD", "-MMD"});
  });
  const bool runs_nvcc = route.dialect == Dialect::nvcc &&
                         std::count(command.begin(), command.end(), route.gpu_compiler) != 0;
  setenv(runs_nvcc && !lists_files ? "CCACHE_DISABLE" : "CCACHE_DEPEND", "1", 0);
}

}  // namespace

int main(int argc, char** argv) try {
  auto [route, command] = parse_invocation(Words(argv + 1, argv + argc));
  pass_through_if_nested(command);
  std::signal(SIGCHLD, SIG_DFL);  // if it came ignored, no child would leave a status
  route.added_by = [](const std::string& host) {
    return read_dry_run(outcome_of(dry_run_of(host)).errors);
  };
  const std::optional<Plan> plan = translate(route, expand_response_files(command, read_file));
  if (!plan) become(command);

  keep_ccache_from_stale_objects(route, plan->commands.front());
  if (plan->commands.size() == 1 && !compiles_with_nvcc(route, plan->commands.front()))
    become(plan->commands.front());
  bool done = true;
  for (const Words& step : plan->commands) done = done && run_step(route, step);
  for (const std::string& file : plan->temporaries) std::remove(file.c_str());
  return done ? 0 : 1;
} catch (const std::invalid_argument& error) {
  std::fprintf(stderr, "kokkos-launcher: %s\n%s", error.what(), usage);
  return 2;
} catch (const std::exception& error) {
  std::fprintf(stderr, "kokkos-launcher: %s\n", error.what());
  return 1;
}
