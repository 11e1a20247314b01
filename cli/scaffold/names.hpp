// The forms of a project's name, and the stand-ins for them in a template.
//
// A template is a project that builds as it stands, under these names:
//   my_project    safe in CMake, in a shell and as a file's name   heat-2d
//   my_namespace  safe in C++                                      heat_2d
//   MY_PROJECT    for options and macros                           HEAT_2D
//   My Project    as it was typed, but only in prose; in code it is the first form
// A CI file pins the kokkosctl that makes the project with my_kokkosctl_version.
#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/files.hpp"

namespace kokkosctl {

/// `name` reduced to letters, digits, '_' and '-', and kept off the names that CMake reserves.
std::string identifier_for(std::string_view name);

/// `name` as one that a C++ namespace can have.
std::string namespace_for(std::string_view name);

class ProjectNames {
 public:
  explicit ProjectNames(const std::string& name);

  std::string in_path(const fs::path& path) const;
  /// `file` tells whether `text` is prose.
  std::string in_text(std::string_view text, const fs::path& file) const;

 private:
  using StandIns = std::vector<std::pair<std::string_view, std::string>>;

  static std::string fill_in(std::string_view text, const StandIns& stand_ins);

  StandIns in_code_;
  StandIns in_prose_;
};

}  // namespace kokkosctl
