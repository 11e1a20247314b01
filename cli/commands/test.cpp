// kokkosctl test: builds the current project, then runs CTest on it.
#include "base/process.hpp"
#include "base/terminal.hpp"
#include "commands/commands.hpp"
#include "project/project.hpp"
#include "project/targets.hpp"

namespace kokkosctl {

int execute(const TestOptions& options) {
  const fs::path folder = rebuild_current_project(options.request, options.target, options.jobs);
  Command ctest = prepare_tests(folder, options.arguments);
  if (!options.target.empty()) append(ctest.arguments, choose_tests(folder, options.target));
  if (is_verbose()) ctest.arguments.emplace_back("--verbose");
  const auto status = run(ctest, {.output = [](const std::string& line) { print(line + "\n"); }});
  if (!status.succeeded()) {
    throw Error("the tests did not pass",
                "To repeat only those that failed, add '-- --rerun-failed'.");
  }
  return exit_success;
}

}  // namespace kokkosctl
