// kokkosctl run: builds the current project, then becomes its program.
#include "base/process.hpp"
#include "base/terminal.hpp"
#include "commands/commands.hpp"
#include "project/project.hpp"
#include "project/targets.hpp"

namespace kokkosctl {

int execute(const RunOptions& options) {
  const fs::path folder = rebuild_current_project(options.backend, options.jobs);
  const fs::path program = find_executable(folder, options.target);
  print_status("Running", program.lexically_proximate(fs::current_path()).string());
  Strings arguments{program};
  append(arguments, options.arguments);
  become(arguments);
}

}  // namespace kokkosctl
