// Finds templates, ours and the user's, and tells what of one belongs in a project.
#pragma once

#include <string>
#include <vector>

#include "base/files.hpp"

namespace kokkosctl {

/// How the name of a project's folder starts until the project is whole.
inline constexpr const char* draft_stem = ".kokkosctl-new-";

struct Template {
  std::string name;
  std::string summary;  // the first line after its README's heading
  fs::path folder;
};

/// Those that kokkosctl carries.
std::vector<Template> list_templates();

/// One of those by its name, or else the project in the folder `name`. Throws UsageError otherwise.
Template find_template(const std::string& name);

/// Paths within a template, with each folder before what it holds.
struct TemplateContents {
  std::vector<fs::path> copied;
  std::vector<fs::path> left_out;  // version control, build products, other projects, pipes
};

/// `destination` may lie in the template, and is in neither list. Throws UsageError if a part of
/// the template cannot be read.
TemplateContents list_contents(const Template& pattern, const fs::path& destination);

}  // namespace kokkosctl
