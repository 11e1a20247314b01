// Configures and builds the user's project against a library from the store.
#include "project/project.hpp"

#include <fmt/format.h>

#include "base/lock.hpp"
#include "base/resources.hpp"
#include "project/alias.hpp"
#include "project/history.hpp"
#include "project/project_file.hpp"
#include "project/verify.hpp"
#include "store/library.hpp"
#include "store/users.hpp"
#include "toolchain/cmake.hpp"
#include "toolchain/cmake_files.hpp"

namespace kokkosctl {
namespace {

constexpr std::string_view stamp_file = "kokkosctl-configured.txt";
constexpr std::string_view libraries_file = "kokkosctl-libraries.txt";

/// The command that configures `folder`, and the choices that its cache holds. A plain CMake run
/// can change those: it looks for another Kokkos when ours is missing from the store.
std::string configured_state(const Command& command, const fs::path& folder,
                             const fs::path& prefix) {
  std::string state =
      fmt::format("{}\nlibrary {}\n", to_string(command), Store::edition_of(prefix));
  Variables cache = read_cmake_cache(folder);
  for (const char* choice :
       {"Kokkos_DIR", "CMAKE_BUILD_TYPE", "CMAKE_CXX_COMPILER", "CMAKE_GENERATOR"}) {
    state += fmt::format("{}={}\n", choice, cache[choice]);
  }
  return state;
}

/// Configures only when that state has changed, and then from an empty cache. CMake would keep an
/// option that the user dropped, and on a change of compiler it forgets where Kokkos is.
void configure_if_changed(CMakeBuild& cmake, const fs::path& project, const fs::path& folder,
                          const Strings& options, const fs::path& prefix) {
  const Command command = cmake_configure_command(project, folder, options);
  const fs::path stamp = folder / stamp_file;
  if (read_file_or_nothing(stamp) == configured_state(command, folder, prefix)) return;
  fs::remove(stamp);
  fs::remove(folder / "CMakeCache.txt");
  request_model(folder);
  cmake.configure(project, options);
  write_file(stamp, configured_state(command, folder, prefix));
}

/// After a refusal the project is configured afresh, so that its cache does not keep the cause.
void verify_library(const fs::path& folder, const fs::path& prefix, Backend backend) try {
  require_our_library(read_model(folder), prefix, name_of(backend));
} catch (const std::exception&) {
  fs::remove(folder / stamp_file);
  throw;
}

/// `reconfigure` is for a target that was added since CMake last ran.
void require_targets(const fs::path& folder, const Strings& targets,
                     const std::function<void()>& reconfigure) {
  const auto names = [&] {
    Strings list{"all", "install"};
    for (const Target& target : read_model(folder).targets) list.push_back(target.name);
    return list;
  };
  for (const auto& target : targets) {
    if (!contains(names(), target)) reconfigure();
    if (!contains(names(), target)) throw unknown_name("target", target, names());
  }
}

/// Lists the libraries that the programs in `folder` may be linked to, which `clean` keeps. An
/// earlier one stays on the list until a build has replaced those programs.
void list_library(const fs::path& folder, const fs::path& prefix, bool is_only_one) {
  const fs::path list = folder / libraries_file;
  const Strings before = split(read_file_or_nothing(list), '\n');
  Strings after = is_only_one ? Strings() : before;
  if (!contains(after, prefix.string())) after.push_back(prefix);
  if (after != before) write_file(list, join(after, "\n") + "\n");
  add_user(prefix, list);
}

/// For a project that would download Kokkos, or build a copy of its own.
Strings stand_in_options(Replaced replaced, const fs::path& prefix) {
  const fs::path stand_in = resource("share/fetched");
  Strings options;
  replaced.fetched.emplace_back("Kokkos");
  for (const auto& name : replaced.fetched) {
    options.push_back("-DFETCHCONTENT_SOURCE_DIR_" + upper(name) + "=" + stand_in.string());
  }
  options.push_back("-DKOKKOSCTL_PACKAGE_DIR=" + package_folder(prefix).string());
  if (replaced.bundled.empty()) return options;
  append(options, {"-DCMAKE_PROJECT_INCLUDE_BEFORE=" + (stand_in / "Bundled.cmake").string(),
                   "-DKOKKOSCTL_BUNDLED=" + join(replaced.bundled, ";")});
  return options;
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

void make_build_root(const fs::path& project) {
  const fs::path root = project / "build";
  require_writable_folder(root);
  if (fs::create_directory(root)) write_file(root / ".gitignore", "*\n");
}

fs::path build_folder(const fs::path& project, const Configuration& configuration) {
  if (configuration.is_for_check) return project / check_folder;
  Strings parts{name_of(configuration.backend)};
  if (!configuration.name.empty()) parts.insert(parts.begin(), configuration.name);
  if (configuration.debug) parts.emplace_back("debug");
  append(parts, configuration.sanitizers);
  return project / "build" / join(parts, "-");
}

Strings project_options(const fs::path& project, const Configuration& configuration,
                        const fs::path& prefix) {
  Strings options = configuration.compiler_options();
  append(options,
         {"-DCMAKE_BUILD_TYPE=" + configuration.build_type(),
          "-DKokkos_DIR=" + package_folder(prefix).string(), "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON"});
  append(options, stand_in_options(read_project_file(project).replaced, prefix));
  append(options, configuration.cmake_arguments);
  return options;
}

fs::path build_project(const fs::path& project, const Configuration& configuration,
                       const fs::path& prefix, unsigned jobs, const Strings& targets) {
  const std::string name = printable(project.filename().string());
  fs::path folder = build_folder(project, configuration);
  make_build_root(project);
  fs::create_directories(folder);
  const Descriptor lock = lock_file(folder / "kokkosctl.lock", name);

  print_status("Building", fmt::format("{} ({})", name, configuration.summary()));
  const fs::path alias = alias_for_cmake(Store(), project);
  const fs::path aliased_folder = build_folder(alias, configuration);
  CMakeBuild cmake(name, aliased_folder, folder / "kokkosctl.log");
  list_library(folder, prefix, false);
  const Strings options = project_options(project, configuration, prefix);
  configure_if_changed(cmake, alias, aliased_folder, options, prefix);
  verify_library(folder, prefix, configuration.backend);
  require_targets(folder, targets, [&] { cmake.configure(alias, options); });
  cmake.build(jobs, targets);
  verify_library(folder, prefix,
                 configuration.backend);  // the build configures an edited project again
  list_library(folder, prefix, targets.empty());
  if (const auto warnings = cmake.warnings(); !warnings.empty() && !is_verbose())
    print_note(warnings);
  return folder;
}

fs::path rebuild_current_project(const Request& flags, const std::string& target, unsigned jobs) {
  require_known_names(flags);
  const fs::path project = find_current_project();
  const Configuration configuration = configure(recall_build(project, flags));
  require_buildable(configuration);
  const fs::path library = obtain_library(Store(), configuration, jobs);
  return build_project(project, configuration, library, jobs,
                       target.empty() ? Strings() : Strings{target});
}

}  // namespace kokkosctl
