// Reads the replies of CMake's file API.
#include "project/model.hpp"

#include <nlohmann/json.hpp>

namespace kokkosctl {
namespace {

using Json = nlohmann::json;

constexpr std::string_view api_folder = ".cmake/api/v1";
constexpr const char* api_client = "client-kokkosctl";
constexpr const char* targets_query = "codemodel-v2";
constexpr const char* scripts_query = "cmakeFiles-v1";

/// CMake defines the current index as the last by name.
Json read_index(const fs::path& replies) {
  auto files = list_folder(replies);
  std::erase_if(files, [](auto& file) { return !file.filename().string().starts_with("index-"); });
  if (files.empty()) {
    throw Error("CMake left no list of targets in " + in_quotes(replies),
                "Delete the build folder, and run the command again.");
  }
  return Json::parse(read_file(files.back()));
}

/// The "path" of each item in the list `key`, which CMake leaves out when it is empty.
std::vector<fs::path> paths_in(const Json& object, const char* key) {
  std::vector<fs::path> paths;
  for (const Json& item : object.value(key, Json::array())) {
    paths.emplace_back(item.at("path").get<std::string>());
  }
  return paths;
}

Target target_of(const Json& details) {
  Target target{details.at("name"), details.at("paths").at("source").get<std::string>()};
  if (details.at("type") == "EXECUTABLE") target.program = paths_in(details, "artifacts").at(0);
  for (const auto& path : paths_in(details, "sources")) {
    target.is_test |= path.is_relative() && (contains(path, "test") || contains(path, "tests"));
  }
  for (const Json& group : details.value("compileGroups", Json::array())) {
    append(target.include_folders, paths_in(group, "includes"));
  }
  return target;
}

}  // namespace

void request_model(const fs::path& build_folder) {
  for (const char* query : {targets_query, scripts_query}) {
    save_file(build_folder / api_folder / "query" / api_client / query, "");
  }
}

ProjectModel read_model(const fs::path& build_folder) {
  const fs::path replies = build_folder / api_folder / "reply";
  const auto follow = [&](const Json& link) {
    return Json::parse(read_file(replies / link.at("jsonFile").get<std::string>()));
  };
  const Json answers = read_index(replies).at("reply").at(api_client);
  const Json code = follow(answers.at(targets_query)).at("configurations").at(0);
  const Json inputs = follow(answers.at(scripts_query));

  ProjectModel model{code.at("projects").at(0).value("name", ""), {}, paths_in(inputs, "inputs")};
  const fs::path source = inputs.at("paths").at("source").get<std::string>();
  for (auto& script : model.scripts) script = source / script;
  for (const Json& link : code.at("targets")) model.targets.push_back(target_of(follow(link)));
  return model;
}

}  // namespace kokkosctl
