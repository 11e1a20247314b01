// Reads and writes build/kokkosctl.json.
#include "project/history.hpp"

#include <nlohmann/json.hpp>

#include "base/lock.hpp"

namespace kokkosctl {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Request, backend, architectures, topology, debug,
                                   cmake_arguments)

namespace {

using History = std::vector<Request>;  // one for each back end, the latest first

fs::path history_file(const fs::path& project) { return project / "build/kokkosctl.json"; }

History read_history(const fs::path& file) {
  if (!fs::exists(file)) return {};
  try {
    return nlohmann::json::parse(read_text(file)).at("builds");
  } catch (const nlohmann::json::exception& error) {
    throw UsageError(in_quotes(file) + " is damaged: " + error.what(),
                     "Delete it, and run 'kokkosctl build' again.");
  }
}

}  // namespace

void remember_build(const fs::path& project, const Request& request,
                    const Configuration& configuration) {
  Request settled = request;
  settled.backend = name_of(configuration.backend);
  if (!request.topology.empty()) settled.topology = resolved(request.topology);
  settled.cmake_arguments = configuration.compiler_options();
  append(settled.cmake_arguments, configuration.cmake_arguments);

  const fs::path file = history_file(project);
  fs::create_directories(file.parent_path());
  const Descriptor lock = lock_file(file.string() + ".lock", project.filename());
  History history = read_history(file);
  std::erase_if(history, [&](const Request& old) { return old.backend == settled.backend; });
  history.insert(history.begin(), settled);
  write_file(file, nlohmann::json{{"builds", history}}.dump(2) + "\n");
}

Request recall_build(const fs::path& project, const std::string& backend) {
  for (const auto& request : read_history(history_file(project))) {
    if (backend.empty() || request.backend == backend) return request;
  }
  return backend.empty() ? Request{} : Request{.backend = backend};
}

}  // namespace kokkosctl
