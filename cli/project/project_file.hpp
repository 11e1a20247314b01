// .kokkosctl, which marks a project's top folder and says how every clone of it is built.
#pragma once

#include <map>
#include <string>

#include "toolchain/configuration.hpp"

namespace kokkosctl {

inline constexpr std::string_view project_marker = ".kokkosctl";

struct ProjectFile {
  Request top;
  std::map<std::string, Request> configurations;

  /// `flags` over the configuration that they name, over the top. Throws UsageError if the file has
  /// no such configuration.
  Request under(const Request& flags) const;
};

/// An empty one if `project` is empty or has no such file. Throws UsageError, with the line, for
/// anything in it that is wrong, and Error if it needs a newer kokkosctl.
ProjectFile read_project_file(const fs::path& project);

/// The text of a new file, which pins this version. `origin` is a line on where the project is
/// from.
std::string new_project_file(const std::string& origin, const Request& request);

}  // namespace kokkosctl
