// Reads and writes build/kokkosctl.json.
#include "project/history.hpp"

#include <nlohmann/json.hpp>

#include "base/lock.hpp"
#include "project/project_file.hpp"
#include "toolchain/cmake_files.hpp"
#include "toolchain/sanitizers.hpp"

namespace kokkosctl {
namespace {

struct PastBuild {
  Request flags;
  std::string backend;  // what they came to
  Strings compilers;    // likewise, as CMake's options

  /// Whether `other` takes this one's place.
  bool is_like(const PastBuild& other) const {
    return backend == other.backend && flags.name == other.flags.name &&
           flags.debug.value_or(false) == other.flags.debug.value_or(false) &&
           parse_sanitizers(flags.sanitizers) == parse_sanitizers(other.flags.sanitizers);
  }
};

using History = std::vector<PastBuild>;  // the latest first

fs::path history_file(const fs::path& project) { return project / "build/kokkosctl.json"; }

PastBuild past_build_in(const nlohmann::json& record) {
  PastBuild build{{}, record.at("backend"), record.value("compilers", Strings())};
  build.flags = {.backend = record.value("backend_flag", build.backend),
                 .architectures = record.at("architectures"),
                 .topology = record.at("topology"),
                 .sanitizers = record.value("sanitizers", Strings()),
                 .cmake_arguments = record.at("cmake_arguments"),
                 .name = record.value("configuration", "")};
  if (record.at("debug").get<bool>()) build.flags.debug = true;
  if (record.value("release", false)) build.flags.debug = false;
  return build;
}

nlohmann::json record_of(const PastBuild& build) {
  return {{"backend", build.backend},
          {"compilers", build.compilers},
          {"backend_flag", build.flags.backend},
          {"architectures", build.flags.architectures},
          {"topology", build.flags.topology},
          {"debug", build.flags.debug.value_or(false)},
          {"release", !build.flags.debug.value_or(true)},
          {"sanitizers", build.flags.sanitizers},
          {"cmake_arguments", build.flags.cmake_arguments},
          {"configuration", build.flags.name}};
}

History read_history(const fs::path& project) {
  const fs::path file = history_file(project);
  if (!fs::exists(file)) return {};
  try {
    History history;
    const auto document = nlohmann::json::parse(read_text(file));
    for (const auto& record : document.at("builds")) history.push_back(past_build_in(record));
    return history;
  } catch (const nlohmann::json::exception& error) {
    throw UsageError(in_quotes(file) + " is damaged: " + error.what(),
                     "Delete it, and run 'kokkosctl build' again.");
  }
}

/// What was detected then holds wherever neither the flags nor the file say otherwise.
Request repeat(const PastBuild& build, const ProjectFile& file) {
  Request request = file.under(build.flags);
  const auto chosen = backend_chosen_by(request);
  if (!chosen) request.backend = build.backend;
  Strings compilers = build.compilers;
  const bool has_other_backend = chosen && name_of(*chosen) != build.backend;
  if (has_other_backend && !compilers.empty()) compilers.resize(1);  // the host's comes first
  return overlay({.cmake_arguments = compilers}, request);
}

}  // namespace

void remember_build(const fs::path& project, const Request& flags,
                    const Configuration& configuration) {
  PastBuild build{flags, name_of(configuration.backend), configuration.compiler_options()};
  if (!flags.topology.empty()) build.flags.topology = resolved(flags.topology);
  build.flags.cmake_arguments = normalised_cmake_arguments(flags.cmake_arguments);

  const fs::path file = history_file(project);
  const Descriptor lock = lock_file(file.string() + ".lock", project.filename());
  auto records = nlohmann::json::array({record_of(build)});
  for (const PastBuild& earlier : read_history(project)) {
    if (!earlier.is_like(build)) records.push_back(record_of(earlier));
  }
  write_file(file, nlohmann::json{{"builds", records}}.dump(2) + "\n");
}

Request recall_build(const fs::path& project, const Request& flags) {
  const ProjectFile file = read_project_file(project);
  const History history = read_history(project);
  const auto latest = std::find_if(history.begin(), history.end(), [&](const PastBuild& build) {
    return (flags.backend.empty() || build.backend == lower(flags.backend)) &&
           (flags.name.empty() || build.flags.name == flags.name) &&
           (build.flags.name.empty() || file.configurations.contains(build.flags.name));
  });
  if (latest == history.end()) return file.under(flags);

  const auto with_flags = [&](PastBuild build) {
    build.flags = overlay(build.flags, flags);
    return build;
  };
  const PastBuild wanted = with_flags(*latest);
  // If that very kind was built before, it keeps its own arguments.
  for (const PastBuild& build : history) {
    if (build.is_like(wanted)) return repeat(with_flags(build), file);
  }
  return repeat(wanted, file);
}

bool was_built_for(const fs::path& project, const std::string& backend) {
  const History history = read_history(project);
  return std::any_of(history.begin(), history.end(),
                     [&](const PastBuild& build) { return build.backend == backend; });
}

}  // namespace kokkosctl
