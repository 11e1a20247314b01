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
  return read_cmake_cache(build_folder)["MPIEXEC_EXECUTABLE"];
}

}  // namespace

Command prepare_program(const fs::path& build_folder, const Start& start,
                        const Variables& variables) {
  const fs::path program = find_executable(build_folder, start.target);
  Command command{{program}, variables};
  append(command.arguments, start.arguments);
  std::string subject = program.lexically_proximate(fs::current_path());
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
