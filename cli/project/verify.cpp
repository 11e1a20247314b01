// Looks for another Kokkos among a project's targets, packages and include folders.
#include "project/verify.hpp"

#include <fmt/format.h>

#include <set>

namespace kokkosctl {

void require_our_library(const ProjectModel& model, const fs::path& prefix,
                         const std::string& backend) {
  const auto refusal = [&](const std::string& cause, const std::string& hint) {
    return Error(printable(fmt::format("{} would not get the {} library: it {}", model.name,
                                       backend, cause)),
                 hint);
  };
  const auto is_ours = [&](const fs::path& path) {
    return is_within(resolved(path), resolved(prefix));
  };

  std::set<fs::path> include_folders;
  for (const Target& target : model.targets) {
    include_folders.insert(target.include_folders.begin(), target.include_folders.end());
    if (target.name != "kokkoscore") continue;
    throw refusal("builds a Kokkos of its own, in " + in_quotes(target.folder),
                  "Run 'kokkosctl init', which names that copy in .kokkosctl. The library then "
                  "takes its place.");
  }
  bool finds_ours = false;
  for (const auto& script : model.scripts) {
    if (script.filename() != "KokkosConfig.cmake") continue;
    finds_ours = finds_ours || is_ours(script);
    if (is_ours(script)) continue;
    throw refusal("finds the Kokkos in " + in_quotes(script.parent_path()),
                  "It sets Kokkos_DIR itself, or asks for a version or a component that this "
                  "library lacks. Change that in its find_package(Kokkos).");
  }
  for (const auto& folder : include_folders) {
    std::error_code unreadable;
    if (!fs::exists(folder / "Kokkos_Core.hpp", unreadable) || is_ours(folder)) continue;
    throw refusal("includes the Kokkos in " + in_quotes(folder),
                  "Remove that include folder, and link Kokkos::kokkos.");
  }
  if (finds_ours) return;
  throw refusal("does not call find_package(Kokkos)",
                "Call find_package(Kokkos REQUIRED), and link Kokkos::kokkos. If an option of the "
                "project turns Kokkos on, pass it after --.");
}

}  // namespace kokkosctl
