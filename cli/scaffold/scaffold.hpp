// Makes a project from a template.
//
// A template is a project that builds as it stands. Copying it replaces "my_project" with a name
// that is safe in CMake and in a shell, and "My Project" with the name as the user typed it.
#pragma once

#include <string>
#include <vector>

#include "base/files.hpp"

namespace kokkosctl {

/// The file that marks a folder as made by `kokkosctl new`.
inline constexpr std::string_view project_marker = ".kokkosctl";

struct Template {
  std::string name;
  std::string summary;  // the first line after its README's heading
  fs::path folder;
};

std::vector<Template> list_templates();

/// Throws UsageError for an unknown name.
Template find_template(const std::string& name);

/// `name` reduced to letters, digits, '_' and '-', and kept off the names that CMake reserves.
std::string identifier_for(std::string_view name);

/// Throws UsageError, having written nothing, unless `folder` is missing or empty.
void create_project(const Template& pattern, const fs::path& folder);

}  // namespace kokkosctl
