// kokkosctl run: builds the current project, then becomes its program, or the MPI launcher.
#include "commands/commands.hpp"
#include "mpi/launcher.hpp"
#include "project/project.hpp"

namespace kokkosctl {

int execute(const RunOptions& options) {
  require_launcher(options.start.launcher);
  const fs::path folder = rebuild_current_project(options.request, options.jobs);
  become(prepare_program(folder, options.start).arguments);
}

}  // namespace kokkosctl
