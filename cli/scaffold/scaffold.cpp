// Copies a template into a draft, with the project's name filled in, and moves that into place.
#include "scaffold/scaffold.hpp"
#include <fmt/format.h>

#include <cerrno>
#include <cstdio>
#include <map>

#include "base/signals.hpp"
#include "base/terminal.hpp"
#include "project/project_file.hpp"
#include "scaffold/names.hpp"

namespace kokkosctl {
namespace {

/// A larger file is taken for data, and copied without replacing names.
constexpr std::uintmax_t largest_text = 16 << 20;

UsageError not_empty(const fs::path& folder) {
  const auto entries = list_folder(folder);
  const bool is_draft =
      entries.size() == 1 && entries[0].filename().string().starts_with(draft_stem);
  return UsageError(in_quotes(folder) + " exists and is not an empty folder",
                    is_draft ? "A 'kokkosctl new' that was killed left " + in_quotes(entries[0]) +
                                   ". Delete that."
                             : "Choose another name. Nothing was changed.");
}

void require_free(const fs::path& folder) {
  if (const std::string name = folder.filename(); printable(name) != name) {
    throw UsageError("the name '" + printable(name) + "' has a control character",
                     "Choose another name. Nothing was changed.");
  }
  if (fs::exists(fs::symlink_status(folder)) &&
      !(fs::is_directory(folder) && fs::is_empty(folder))) {
    throw not_empty(folder);
  }
  require_writable_folder(folder);
}

void require_distinct(const std::vector<fs::path>& paths, const ProjectNames& names) {
  std::map<std::string, fs::path> origins;
  for (const auto& path : paths) {
    const auto [first, is_new] = origins.emplace(names.in_path(path), path);
    if (is_new) continue;
    throw UsageError(
        fmt::format("the template's {} and {} would both become {}", in_quotes(first->second),
                    in_quotes(path), in_quotes(first->first)),
        "Choose another name for the project.");
  }
}

/// Returns whether the file held a stand-in. Its bytes are kept, so line ends and a byte-order mark
/// are too. The copy gets the user's usual mode, and stays executable if it was.
bool copy_regular_file(const fs::path& from, const fs::path& to, const ProjectNames& names) {
  bool changed = false;
  const bool is_large = fs::file_size(from) > largest_text;
  const std::string contents = is_large ? "" : read_file(from);
  if (contents.find('\0') == std::string::npos) {
    const std::string filled = names.in_text(contents, from);
    changed = filled != contents;
    write_file(to, filled);
  } else {
    if (starts_with_any(contents, {"\xFF\xFE", "\xFE\xFF"})) {
      print_warning(in_quotes(from) + " is in UTF-16, so no name is filled in: save it as UTF-8");
    }
    write_file(to, contents);
  }

  auto mode = static_cast<unsigned>(fs::status(to).permissions());  // as the umask has it
  if (is_large) fs::copy_file(from, to, fs::copy_options::overwrite_existing);
  const bool is_program = (fs::status(from).permissions() & fs::perms::owner_exec) != fs::perms{};
  if (is_program) mode |= (mode & 0444) >> 2;
  if (is_large || is_program) fs::permissions(to, static_cast<fs::perms>(mode));
  return changed;
}

/// What the group or others may not read in the template, they may not touch in the project.
void keep_private(const fs::path& from, const fs::path& to) {
  using enum fs::perms;
  const fs::perms given = fs::status(from).permissions();
  const fs::perms withheld = ((given & group_read) == none ? group_all : none) |
                             ((given & others_read) == none ? others_all : none);
  if (withheld != none) fs::permissions(to, withheld, fs::perm_options::remove);
}

/// A link to a part of the template leads to the project's copy. Any other leads where it did.
fs::path link_target(const fs::path& link, const fs::path& root, const ProjectNames& names) {
  const fs::path named = link.parent_path() / fs::read_symlink(link);
  std::error_code loops;
  const fs::path folder = fs::weakly_canonical(named.parent_path(), loops);
  const fs::path target = (loops ? named.parent_path() : folder) / named.filename();
  const fs::path within = target.lexically_normal().lexically_relative(root);
  if (*within.begin() == "..") return fs::read_symlink(link).is_absolute() ? named : target;
  return names.in_path(target.lexically_normal().lexically_relative(link.parent_path()));
}

/// An existing folder is filled, not replaced: a shell may be standing in it.
void fill_folder(const fs::path& draft, const fs::path& folder) {
  if (list_folder(folder).size() != 1) throw not_empty(folder);
  std::vector<fs::path> moved;
  try {
    for (const auto& entry : list_folder(draft)) {
      fs::rename(entry, folder / entry.filename());
      moved.push_back(folder / entry.filename());
    }
  } catch (const fs::filesystem_error&) {
    for (const auto& entry : moved) fs::remove_all(entry);
    throw;
  }
}

void move_into_place(const fs::path& draft, const fs::path& folder) {
  if (draft.parent_path() == folder) return fill_folder(draft, folder);
  fs::create_directories(folder.parent_path());
  if (std::rename(draft.c_str(), folder.c_str()) == 0) return;
  if (errno == ENOTEMPTY || errno == EEXIST) throw not_empty(folder);  // made meanwhile
  throw Error(cannot("create", folder));
}

}  // namespace

Scaffolding create_project(const Template& pattern, const fs::path& folder) {
  require_free(folder);
  const ProjectNames names(folder.filename());
  const TemplateContents contents = list_contents(pattern, folder);
  require_distinct(contents.copied, names);

  fs::path existing = folder;
  while (!fs::exists(existing)) existing = existing.parent_path();
  const TemporaryPath draft(existing, draft_stem);
  fs::create_directory(draft.path());

  Scaffolding result{contents.left_out};
  for (const auto& path : contents.copied) {
    const fs::path from = pattern.folder / path;
    const fs::path to = draft.path() / names.in_path(path);
    if (fs::is_symlink(from)) {
      fs::create_symlink(link_target(from, pattern.folder, names), to);
    } else if (fs::is_directory(from)) {
      fs::create_directory(to);
    } else if (copy_regular_file(from, to, names)) {
      result.has_name = true;
    }
    if (!fs::is_symlink(from)) keep_private(from, to);
    throw_if_interrupted();
  }
  if (!contains(contents.copied, project_marker)) {
    write_file(draft.path() / project_marker, new_project_file(pattern.name));
  }
  move_into_place(draft.path(), folder);
  return result;
}

}  // namespace kokkosctl
