// kokkosctl run: builds the current project, then becomes its program, or the MPI launcher.
#include "commands/commands.hpp"
#include "project/project.hpp"

namespace kokkosctl {

int execute(const RunOptions& options) {
  require_startable(options.start);
  const fs::path folder =
      rebuild_current_project(options.request, options.start.target, options.jobs);
  become(prepare_program(folder, options.start).arguments);
}

}  // namespace kokkosctl
