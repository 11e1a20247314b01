// Looks through a project's CMake calls for those that bring Kokkos in.
#include "adopt/routes.hpp"

#include <fmt/format.h>

namespace kokkosctl {
namespace {

/// The folder that a call adds, if that is a Kokkos or an empty place for one; otherwise empty.
fs::path added_copy(const SourceTree& tree, const CMakeCall& call) {
  const std::string& written = call.arguments.front();
  if (call.file.filename() != "CMakeLists.txt" || contains(written, '$')) return {};
  const fs::path folder = (call.file.parent_path() / written / "").lexically_normal().parent_path();
  const bool is_place =
      lower(folder.filename().string()) == "kokkos" && list_folder(tree.folder / folder).empty();
  return is_place || holds_kokkos_sources(tree.folder / folder) ? folder : fs::path();
}

}  // namespace

Routes find_routes(const SourceTree& tree) {
  Routes routes;
  std::set<fs::path> copies = tree.copies;
  for (const CMakeCall& call : tree.calls) {
    if (call.arguments.empty()) continue;
    const std::string& name = call.arguments.front();
    const auto describe = [&](const char* route) {
      return fmt::format("{} of {}, at {}:{}", route, name, call.file.string(), call.line);
    };
    const bool is_kokkos =
        lower(name) == "kokkos" ||
        std::any_of(call.arguments.begin(), call.arguments.end(), leads_to_kokkos);
    if (call.command == "find_package" && name == "Kokkos") {
      routes.descriptions.push_back(describe("find_package"));
    } else if (call.command == "fetchcontent_declare" && is_kokkos) {
      routes.descriptions.push_back(describe("FetchContent"));
      Strings& fetched = routes.replaced.fetched;
      const bool is_new = lower(name) != "kokkos" && !contains(fetched, name);
      if (is_new && !contains(name, '$')) fetched.push_back(name);
    } else if (call.command == "externalproject_add" && is_kokkos) {
      routes.obstacles.push_back(describe("ExternalProject"));
    } else if (call.command == "add_subdirectory") {
      if (const fs::path copy = added_copy(tree, call); !copy.empty()) copies.insert(copy);
    }
  }
  for (const auto& copy : copies) {
    routes.replaced.bundled.push_back(copy);
    routes.descriptions.push_back("a bundled Kokkos, in " + copy.string());
  }
  return routes;
}

}  // namespace kokkosctl
