// Chooses among a project's executables.
#include "project/targets.hpp"

#include <map>
#include <nlohmann/json.hpp>

#include "base/process.hpp"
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

Strings choose_tests(const fs::path& build_folder, const std::string& target) {
  fs::path program;
  for (const Target& each : read_model(build_folder).targets) {
    if (each.name == target && !each.program.empty()) program = build_folder / each.program;
  }
  if (program.empty()) return {};

  const auto listing = ask({"ctest", "--test-dir", build_folder, "--show-only=json-v1"});
  if (!listing) throw Error("CTest cannot list the tests in " + in_quotes(build_folder));
  const auto is_program = [&](const std::string& word) {
    std::error_code no_file;
    return fs::equivalent(word, program, no_file);
  };
  const auto tests = nlohmann::json::parse(*listing).at("tests");
  Strings numbers;
  for (std::size_t index = 0; index < tests.size(); ++index) {
    const Strings command = tests[index].value("command", Strings());
    if (std::any_of(command.begin(), command.end(), is_program)) {
      numbers.push_back(std::to_string(index + 1));
    }
  }
  if (numbers.empty()) throw Error("no test runs " + target, "Leave out --target to run them all.");
  return {"-I", "0,0,0," + join(numbers, ",")};  // an empty range, and then single tests
}

}  // namespace kokkosctl
