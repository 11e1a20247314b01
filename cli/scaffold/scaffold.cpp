// Copies a template, with the new project's name filled in.
#include "scaffold/scaffold.hpp"

#include <array>
#include <cctype>

#include "base/resources.hpp"

namespace kokkosctl {
namespace {

/// Targets that CMake makes itself, and files beside which the program is built.
constexpr std::array reserved_names{"all",
                                    "clean",
                                    "help",
                                    "install",
                                    "test",
                                    "package",
                                    "package_source",
                                    "preinstall",
                                    "depend",
                                    "edit_cache",
                                    "rebuild_cache",
                                    "list_install_components",
                                    "makefile",
                                    "cmakefiles",
                                    "testing",
                                    "all_build",
                                    "zero_check",
                                    "run_tests",
                                    "default_target",
                                    "cmake_force",
                                    "cmake_check_build_system"};

/// One pass, so that a name which itself holds a stand-in stays as it was typed.
std::string fill_in(std::string_view text, const std::string& name) {
  const std::array<std::pair<std::string_view, std::string>, 2> stand_ins{
      {{"my_project", identifier_for(name)}, {"My Project", name}}};
  std::string result;
  while (!text.empty()) {
    const auto found = std::find_if(stand_ins.begin(), stand_ins.end(),
                                    [&](const auto& pair) { return text.starts_with(pair.first); });
    const bool replace = found != stand_ins.end();
    result += replace ? found->second : text.substr(0, 1);
    text.remove_prefix(replace ? found->first.size() : 1);
  }
  return result;
}

/// CMake writes these into its build files without the quoting that they need.
bool breaks_cmake(const std::string& path) {
  const auto is_control = [](unsigned char letter) { return std::iscntrl(letter) != 0; };
  return std::any_of(path.begin(), path.end(), is_control) ||
         path.find_first_of(R"(;\"|)") != std::string::npos ||
         path.find("$(") != std::string::npos || path.find("$<") != std::string::npos;
}

void require_free(const fs::path& folder) {
  if (breaks_cmake(folder)) {
    throw UsageError("CMake cannot build in " + in_quotes(folder),
                     R"(Choose a path without ; \ " | $( $< or control characters.)");
  }
  if (fs::exists(fs::symlink_status(folder)) &&
      !(fs::is_directory(folder) && fs::is_empty(folder))) {
    throw UsageError(in_quotes(folder) + " exists and is not an empty folder",
                     "Choose another name. Nothing was changed.");
  }
  require_writable_folder(folder);
}

}  // namespace

std::vector<Template> list_templates() {
  std::vector<Template> templates;
  for (const auto& folder : list_folder(resource("templates"))) {
    const Strings readme = split(read_file_or_nothing(folder / "README.md"), '\n');
    if (readme.size() > 1) templates.push_back({folder.filename(), readme[1], folder});
  }
  return templates;
}

Template find_template(const std::string& name) {
  Strings names;
  for (const auto& candidate : list_templates()) {
    if (candidate.name == lower(name)) return candidate;
    names.push_back(candidate.name);
  }
  throw unknown_name("template", name, names);
}

std::string identifier_for(std::string_view name) {
  std::string words;
  for (const unsigned char letter : name) {
    const bool keep =
        std::isalnum(letter) != 0 || letter == '_' || (letter == '-' && !trim(words).empty());
    words += keep ? static_cast<char>(letter) : ' ';
  }
  const std::string identifier = join(split(words, ' '), "_");
  if (identifier.empty()) return "app";
  return contains(reserved_names, lower(identifier)) ? identifier + "_app" : identifier;
}

void create_project(const Template& pattern, const fs::path& folder) {
  require_free(folder);
  // An existing folder is filled, not replaced: a shell may be standing in it.
  const bool exists = fs::exists(folder);
  const TemporaryPath draft(exists ? folder : folder.parent_path(), ".kokkosctl-new-");
  for (const auto& file : list_files(pattern.folder)) {
    fs::create_directories((draft.path() / file).parent_path());
    write_file(draft.path() / file, fill_in(read_file(pattern.folder / file), folder.filename()));
  }
  write_file(draft.path() / project_marker,
             "# Marks the root of a project for kokkosctl.\ntemplate = " + pattern.name + "\n");

  if (!exists) return fs::rename(draft.path(), folder);
  for (const auto& entry : list_folder(draft.path())) fs::rename(entry, folder / entry.filename());
}

}  // namespace kokkosctl
