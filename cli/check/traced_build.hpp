// Builds a project for `check`, in a folder of its own.
#pragma once

#include "base/files.hpp"

namespace kokkosctl {

struct TracedBuild {
  fs::path folder;
  fs::path library;  // its prefix
  bool is_traced;    // false where the project uses a sanitizer, which needs the same hooks
};

/// With the CMake arguments of the project's last build for Checked, or else of its last build. If
/// `name` is not empty, with those of that configuration.
TracedBuild build_for_check(const fs::path& project, const std::string& name, unsigned jobs);

}  // namespace kokkosctl
