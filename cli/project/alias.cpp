// Makes the links in the store's aliases/ folder. CMake keeps a path as it is given, links and all.
#include "project/alias.hpp"

#include "base/digest.hpp"
#include "toolchain/cmake.hpp"

namespace kokkosctl {

fs::path alias_for_cmake(const Store& store, const fs::path& folder) {
  if (!awkward_character(folder)) return folder;
  fs::path alias = store.root() / "aliases" / digest(folder.string());
  std::error_code missing;
  if (fs::read_symlink(alias, missing) == folder) return alias;

  // Renamed into place, since another build may be making the same link.
  fs::create_directories(alias.parent_path());
  const TemporaryPath draft(alias.parent_path(), ".kokkosctl-");
  fs::create_directory_symlink(folder, draft.path());
  fs::rename(draft.path(), alias);
  return alias;
}

}  // namespace kokkosctl
