// Configures and builds the user's project against a library from the store.
#include "project/project.hpp"

#include "base/lock.hpp"
#include "project/alias.hpp"
#include "project/history.hpp"
#include "project/targets.hpp"
#include "scaffold/templates.hpp"
#include "store/library.hpp"
#include "toolchain/cmake.hpp"

namespace kokkosctl {
namespace {

/// Configures only when the command has changed, and then from an empty cache. CMake would keep an
/// option that the user dropped, and on a change of compiler it forgets where Kokkos is.
void configure_if_changed(CMakeBuild& cmake, const fs::path& project, const fs::path& folder,
                          const Strings& options) {
  const fs::path stamp = folder / "kokkosctl-configured.txt";
  const fs::path cache = folder / "CMakeCache.txt";
  const std::string command = to_string(cmake_configure_command(project, folder, options)) + "\n";
  if (read_file_or_nothing(stamp) == command && fs::exists(cache)) return;
  fs::remove(stamp);
  fs::remove(cache);
  request_target_list(folder);
  cmake.configure(project, options);
  write_file(stamp, command);
}

}  // namespace

fs::path find_marked_project() {
  for (fs::path folder = fs::current_path(); folder.has_filename(); folder = folder.parent_path()) {
    std::error_code unreadable;
    if (fs::is_regular_file(folder / project_marker, unreadable)) return folder;
  }
  return {};
}

fs::path find_current_project() {
  fs::path project = find_marked_project();
  if (project.empty()) project = fs::current_path();
  require_project(project);
  return project;
}

void require_project(const fs::path& folder) {
  if (fs::exists(folder / "CMakeLists.txt")) return;
  throw UsageError("there is no project in " + in_quotes(folder) + ": it has no CMakeLists.txt",
                   "Go to a project's folder, or start one with 'kokkosctl new NAME'.");
}

fs::path build_folder(const fs::path& project, Backend backend) {
  return project / "build" / name_of(backend);
}

Strings project_options(const Configuration& configuration, const fs::path& prefix) {
  Strings options = configuration.compiler_options();
  append(options,
         {"-DCMAKE_BUILD_TYPE=" + configuration.build_type(),
          "-DKokkos_DIR=" + package_folder(prefix).string(), "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON"});
  append(options, configuration.cmake_arguments);
  return options;
}

fs::path build_project(const fs::path& project, const Configuration& configuration,
                       const fs::path& prefix, unsigned jobs) {
  const std::string name = printable(project.filename().string());
  fs::path folder = build_folder(project, configuration.backend);
  fs::create_directories(folder);
  const Descriptor lock = lock_file(folder / "kokkosctl.lock", name);

  print_status("Building", name + " (" + configuration.summary() + ")");
  const fs::path alias = alias_for_cmake(Store(), project);
  const fs::path aliased_folder = build_folder(alias, configuration.backend);
  CMakeBuild cmake(name, aliased_folder, folder / "kokkosctl.log");
  configure_if_changed(cmake, alias, aliased_folder, project_options(configuration, prefix));
  cmake.build(jobs);
  if (const auto warnings = cmake.warnings(); !warnings.empty()) print_note(warnings);
  return folder;
}

fs::path rebuild_current_project(const std::string& backend, unsigned jobs) {
  if (!backend.empty()) parse_backend(backend);
  const fs::path project = find_current_project();
  const Configuration configuration = configure(recall_build(project, lower(backend)));
  require_buildable(configuration);
  return build_project(project, configuration, obtain_library(Store(), configuration, jobs), jobs);
}

}  // namespace kokkosctl
