// Chooses among a project's executables.
#include "project/targets.hpp"

#include <map>

#include "project/model.hpp"

namespace kokkosctl {
namespace {

/// A compiled program does not count: it would be left over from a target that is gone.
bool is_script(const fs::path& file) {
  return access(file.c_str(), X_OK) == 0 && read_file_or_nothing(file).starts_with("#!");
}

}  // namespace

fs::path find_executable(const fs::path& build_folder, const std::string& target) {
  const ProjectModel model = read_model(build_folder);
  std::map<std::string, fs::path> paths;
  Strings names;
  Strings besides_tests;
  for (const Target& each : model.targets) {
    if (each.program.empty()) continue;
    names.push_back(each.name);
    paths[each.name] = each.program;
    if (!each.is_test) besides_tests.push_back(each.name);
  }

  const std::string wanted = target.empty() ? model.name : target;
  if (paths.contains(wanted)) return build_folder / paths[wanted];
  if (target.empty() && is_script(build_folder / wanted)) return build_folder / wanted;
  if (names.empty()) throw Error("the project builds no program", "Add one with add_executable.");
  if (!target.empty()) throw unknown_name("target", target, names);
  for (const Strings& candidates : {names, besides_tests}) {
    if (candidates.size() == 1) return build_folder / paths[candidates[0]];
  }
  throw UsageError("the project builds several programs, and none has its name",
                   "Add --target with one of: " + join(names, ", ") + ".");
}

}  // namespace kokkosctl
