// Finds what kokkosctl carries with it.
#pragma once

#include "base/files.hpp"

namespace kokkosctl {

/// A file under the prefix that holds bin/kokkosctl. An installation and a build tree are laid out
/// alike, and either can be moved.
inline fs::path installed_file(const fs::path& name) {
  const fs::path path = fs::read_symlink("/proc/self/exe").parent_path().parent_path() / name;
  if (!fs::exists(path)) {
    throw Error("this installation lacks " + in_quotes(path),
                "Install again with './bootstrap install'. To move kokkosctl, move bin/, lib/ and "
                "share/ together, or link to the executable.");
  }
  return fs::canonical(path);
}

/// Something in library/, share/, templates/ or benchmarks/.
inline fs::path resource(const fs::path& name) { return installed_file("share/kokkosctl" / name); }

}  // namespace kokkosctl
