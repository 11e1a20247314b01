// kokkosctl run: builds the current project, then becomes its program, or the MPI launcher.
#include <fmt/format.h>
#include "base/process.hpp"
#include "base/terminal.hpp"
#include "commands/commands.hpp"
#include "mpi/launcher.hpp"
#include "project/project.hpp"
#include "project/targets.hpp"
#include "toolchain/cmake_files.hpp"

namespace kokkosctl {
namespace {

/// The launcher of the MPI that the project found. Under another MPI's, each rank runs alone.
std::string own_mpiexec(const fs::path& build_folder) {
  return read_cmake_cache(build_folder)["MPIEXEC_EXECUTABLE"];
}

}  // namespace

int execute(const RunOptions& options) {
  require_launcher(options.launcher);
  const fs::path folder = rebuild_current_project(options.backend, options.jobs);
  const fs::path program = find_executable(folder, options.target);
  Command command{{program}};
  append(command.arguments, options.arguments);
  std::string subject = program.lexically_proximate(fs::current_path());
  if (options.ranks != 0) {
    const Launcher launcher = choose_launcher(read_topology({}).cpu, options.ranks,
                                              options.launcher, own_mpiexec(folder));
    command = launcher.start(command, options.ranks);
    subject += fmt::format(" on {}, with {}", counted(options.ranks, "rank"),
                           to_string(Command{launcher.words}));
  }
  print_status("Running", subject);
  become(command.arguments);
}

}  // namespace kokkosctl
