// Looks for templates, and walks through one.
#include "scaffold/templates.hpp"

#include "base/resources.hpp"
#include "project/project_file.hpp"

namespace kokkosctl {
namespace {

Template users_template(const std::string& name) {
  if (!fs::is_directory(name)) {
    throw UsageError("the template " + in_quotes(name) + " is not a folder",
                     "Name a folder that holds a project, or one of 'kokkosctl new --list'.");
  }
  const fs::path folder = resolved(name);
  if (access(folder.c_str(), R_OK | X_OK) != 0) throw UsageError(cannot("read", folder));
  // Without this, a slip such as '--template ~' would copy a whole disk.
  if (!fs::exists(folder / "CMakeLists.txt") && !fs::exists(folder / "Makefile")) {
    throw UsageError(in_quotes(folder) + " is no template: it has no CMakeLists.txt or Makefile",
                     "Name the top folder of a project.");
  }
  return {printable(folder.filename().string()), "", folder};
}

/// Whether `path` is version control or a build product, which a new project does not get.
bool is_left_out(const fs::path& path, bool at_top) {
  const std::string name = path.filename();
  if (contains(Strings{".git", ".hg", ".svn", "CMakeCache.txt", "CMakeFiles"}, name) ||
      name.starts_with(draft_stem)) {
    return true;
  }
  const auto status = fs::symlink_status(path);
  const auto holds = [&](std::string_view file) {
    return access((path / file).c_str(), F_OK) == 0;
  };
  // A build folder may be a link to a scratch disk, but a file of that name is someone's script.
  if (at_top && (name == "build" || name == ".cache")) return !fs::is_regular_file(status);
  if (!fs::is_directory(status)) return fs::is_other(status);
  return holds("CMakeCache.txt") || holds(project_marker);
}

void walk(const fs::path& root, const fs::path& within, const fs::path& destination,
          TemplateContents& contents) {
  for (const auto& path : list_folder(root / within)) {
    const fs::path relative = within / path.filename();
    if (path == destination) continue;
    if (is_left_out(path, within.empty())) {
      contents.left_out.push_back(relative);
      continue;
    }
    contents.copied.push_back(relative);
    if (fs::is_symlink(path)) continue;
    const bool is_folder = fs::is_directory(path);
    if (access(path.c_str(), is_folder ? R_OK | X_OK : R_OK) != 0) {
      throw UsageError(cannot("read", path), "Make it readable, or take it out of the template.");
    }
    if (is_folder) walk(root, relative, destination, contents);
  }
}

}  // namespace

std::vector<Template> list_templates() {
  std::vector<Template> templates;
  for (const auto& folder : list_folder(resource("templates"))) {
    const Strings readme = split(read_file_or_nothing(folder / "README.md"), '\n');
    if (readme.size() > 1) templates.push_back({folder.filename(), readme[1], resolved(folder)});
  }
  return templates;
}

Template find_template(const std::string& name) {
  Strings names;
  for (const auto& candidate : list_templates()) {
    if (candidate.name == lower(name)) return candidate;
    names.push_back(candidate.name);
  }
  if (contains(name, '/') || fs::exists(name)) return users_template(name);
  throw unknown_name("template", name, names);
}

TemplateContents list_contents(const Template& pattern, const fs::path& destination) {
  TemplateContents contents;
  walk(pattern.folder, {}, destination, contents);
  return contents;
}

}  // namespace kokkosctl
