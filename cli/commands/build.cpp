// kokkosctl build: the library, from the store or into it, and then the user's project.
#include "commands/commands.hpp"
#include "project/history.hpp"
#include "project/project.hpp"
#include "project/project_file.hpp"
#include "report/layout.hpp"
#include "store/library.hpp"
#include "store/prefix.hpp"
#include "toolchain/cmake.hpp"

namespace kokkosctl {
namespace {

/// `prefix` and `project` may be empty.
void print_plan(const Store& store, const Configuration& configuration, const fs::path& prefix,
                const fs::path& project) {
  const auto as_typed = [](const Strings& options) { return to_string(Command{options}); };
  const Recipe recipe = library_recipe(configuration);
  const fs::path stored = store.location(recipe);
  std::vector<Strings> rows{{"Build", configuration.summary()}};
  if (!configuration.reason.empty()) rows.push_back({"Reason", configuration.reason});
  rows.push_back({"Library", (store.has(recipe) ? "reuse " : "build into ") + stored.string()});
  rows.push_back({"", as_typed(library_options(configuration))});
  if (!prefix.empty()) rows.push_back({"Install", "into " + prefix.string()});
  if (!project.empty()) {
    rows.push_back({"Project", "build into " + build_folder(project, configuration).string()});
    rows.push_back({"", as_typed(project_options(project, configuration, stored))});
  }
  print(format_columns(rows, "ll"));
}

}  // namespace

int execute(const BuildOptions& options) {
  const fs::path project =
      options.project.empty() ? find_marked_project() : resolved(options.project);
  const fs::path prefix = options.prefix.empty() ? fs::path() : resolved(options.prefix);
  if (!project.empty()) require_project(project);
  if (project.empty() && !options.targets.empty()) {
    throw UsageError("--target needs a project",
                     "Name its folder: 'kokkosctl build . --target NAME'.");
  }
  if (!prefix.empty()) require_installable(prefix);

  const Configuration configuration = configure(read_project_file(project).under(options.request));
  const Store store;
  if (options.dry_run) print_plan(store, configuration, prefix, project);
  require_buildable(configuration);
  if (options.dry_run) return exit_success;

  if (!configuration.reason.empty()) {
    print_status("Using", name_of(configuration.backend) + ". " + configuration.reason);
  }
  if (store.has(library_recipe(configuration))) {
    print_status("Reusing", "the library (" + configuration.summary() + ")");
  }
  fs::path library = obtain_library(store, configuration, options.jobs);
  if (!prefix.empty()) install_library(library, prefix);
  if (prefix.empty() && project.empty()) keep_for_current_folder(library);

  if (!project.empty()) {
    make_build_root(project);
    // Before the build, so that `run` takes this back end once a compile error is mended.
    remember_build(project, options.request, configuration);
    const fs::path folder =
        build_project(project, configuration, library, options.jobs, options.targets);
    print_status("Finished", folder.string());
  }
  if (project.empty() || !prefix.empty()) {
    if (!prefix.empty()) library = prefix;
    print_status(prefix.empty() ? "Finished" : "Installed",
                 "the library. To use it: cmake -DKokkos_ROOT=" + shell_quoted(library.string()));
  }
  return exit_success;
}

}  // namespace kokkosctl
