// Finds the program and its MPI launcher, or sets CTest up.
#include "project/start.hpp"

#include <fmt/format.h>

#include "base/terminal.hpp"
#include "mpi/launcher.hpp"
#include "project/alias.hpp"
#include "project/targets.hpp"
#include "toolchain/cmake_files.hpp"
#include "toolchain/toolchains.hpp"

namespace kokkosctl {
namespace {

/// The launcher of the MPI that the project found. Under another MPI's, each rank runs alone.
std::string own_mpiexec(const fs::path& build_folder) {
  Variables cache = read_cmake_cache(build_folder);
  std::string found = cache["MPIEXEC_EXECUTABLE"];
  const fs::path compiler = cache["MPI_CXX_COMPILER"];
  if (!compiler.is_absolute() || find_program("mpiexec") != fs::path(found)) return found;
  // CMake takes the one on the PATH, whichever compiler it is given. Debian's differ in a suffix.
  const auto beside =
      find_program(compiler.parent_path() / ("mpiexec" + compiler.extension().string()));
  return beside.value_or(found);
}

/// The words that go before the program's. None if `under` is empty.
Strings tool_words(const std::string& under) {
  if (under.empty()) return {};
  Strings words = split_command(under).value_or(Strings());
  const auto tool = words.empty() ? std::nullopt : find_program(words.front());
  if (!tool) {
    throw UsageError(words.empty() ? "--under has no command, or a quote that is not closed"
                                   : "there is no program '" + words.front() + "' to run under",
                     "Give --under a program and its flags: 'valgrind --leak-check=full', say.");
  }
  words.front() = *tool;
  // A debugger would take the program's arguments for its own.
  const std::string name = tool->filename();
  const bool is_gdb = name.ends_with("gdb") || name.starts_with("gdb-");
  if (is_gdb && words.back() != "--args") words.emplace_back("--args");
  if (name.starts_with("lldb") && words.back() != "--") words.emplace_back("--");
  return words;
}

}  // namespace

void require_startable(const Start& start) {
  require_launcher(start.launcher);
  tool_words(start.under);
}

Command prepare_program(const fs::path& build_folder, const Start& start,
                        const Variables& variables) {
  const fs::path program = find_executable(build_folder, start.target);
  Command command{tool_words(start.under), variables};
  command.arguments.push_back(program);
  append(command.arguments, start.arguments);
  std::string subject = program.lexically_proximate(fs::current_path());
  if (!start.under.empty()) subject += " under " + printable(start.under);
  if (start.ranks != 0) {
    const Launcher launcher = choose_launcher(read_topology({}).cpu, start.ranks, start.launcher,
                                              own_mpiexec(build_folder));
    command = launcher.start(command, start.ranks);
    subject += fmt::format(" on {}, with {}", counted(start.ranks, "rank"),
                           to_string(Command{launcher.words}));
  }
  print_status("Running", subject);
  return command;
}

Command prepare_tests(const fs::path& build_folder, const Strings& arguments, Variables variables) {
  print_status("Testing", build_folder.lexically_proximate(fs::current_path()).string());
  const fs::path alias = alias_for_cmake(Store(), build_folder);
  // CTest 3 keeps a link only if it is in $PWD, and CTest 4 only if it is in --test-dir.
  fs::current_path(alias);
  variables["PWD"] = alias;
  Command ctest{{"ctest", "--output-on-failure", "--no-tests=error"}, variables};
  if (alias != build_folder && !is_older(find_cmake().version, "4.0")) {
    append(ctest.arguments, {"--test-dir", alias});
  }
  append(ctest.arguments, arguments);
  return ctest;
}

}  // namespace kokkosctl
