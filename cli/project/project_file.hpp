// .kokkosctl, which marks a project's top folder and says how every clone of it is built.
#pragma once

#include <map>
#include <string>

#include "toolchain/configuration.hpp"

namespace kokkosctl {

inline constexpr std::string_view project_marker = ".kokkosctl";

/// The Kokkos that a project brings along, and in whose place it gets the library.
struct Replaced {
  Strings bundled{};  // folders that it gives to add_subdirectory
  Strings fetched{};  // names that it gives to FetchContent, besides Kokkos
};

struct ProjectFile {
  Request top;
  std::map<std::string, Request> configurations;
  Replaced replaced;

  /// `flags` over the configuration that they name, over the top. Throws UsageError if the file has
  /// no such configuration.
  Request under(const Request& flags) const;
};

/// An empty one if `project` is empty or has no such file. Throws UsageError, with the line, for
/// anything in it that is wrong, and Error if it needs a newer kokkosctl.
ProjectFile read_project_file(const fs::path& project);

/// `flags` with their CMake arguments as the file's options. Throws UsageError for what the file
/// cannot hold.
Request as_stored(Request flags, const fs::path& project);

/// The text of a new file, which requires this version. `template_name` may be empty.
std::string new_project_file(const std::string& template_name, const Request& request = {},
                             const Replaced& replaced = {});

}  // namespace kokkosctl
