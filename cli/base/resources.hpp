// Finds what kokkosctl carries with it: library/, share/, templates/ and benchmarks/.
#pragma once

#include "base/files.hpp"

namespace kokkosctl {

/// They lie in ../share/kokkosctl from the executable, in an installation and in a build tree
/// alike, so either can be moved.
inline fs::path resource(const fs::path& name) {
  const fs::path prefix = fs::read_symlink("/proc/self/exe").parent_path().parent_path();
  const fs::path path = prefix / "share" / "kokkosctl" / name;
  if (!fs::exists(path)) {
    throw Error("this installation lacks " + in_quotes(path),
                "Install again with './bootstrap install'. To move kokkosctl, move bin/ and "
                "share/ together, or link to the executable.");
  }
  return fs::canonical(path);
}

}  // namespace kokkosctl
