// Keys, and the making of entries.
#include "store/store.hpp"

#include <fmt/format.h>

#include <map>

#include "base/digest.hpp"
#include "base/lock.hpp"
#include "store/inputs.hpp"
#include "store/users.hpp"

namespace kokkosctl {
namespace {

constexpr std::string_view product_folder = "files";
constexpr std::string_view manifest_file = "manifest.txt";
constexpr std::string_view inputs_file = "inputs.txt";
constexpr std::string_view recipe_file = "recipe.txt";
constexpr std::string_view summary_file = "summary.txt";
constexpr const char* lock_suffix = ".lock";
constexpr const char* log_suffix = ".log";
constexpr const char* partial_suffix = ".partial-";

fs::path default_root() {
  if (auto home = environment("KOKKOSCTL_HOME"); !home.empty()) return home;
  if (const fs::path cache = environment("XDG_CACHE_HOME"); cache.is_absolute()) {
    return cache / "kokkosctl";
  }
  if (const fs::path home = environment("HOME"); !home.empty()) return home / ".cache/kokkosctl";
  throw Error("there is no place for the store, since HOME is not set",
              "Set KOKKOSCTL_HOME to a folder.");
}

/// Leaves out where the sources are, so that a checkout and an installation share entries.
std::string digest_of_contents(const fs::path& source) {
  if (!fs::is_directory(source)) return digest_of_file(source);
  std::string listing;
  for (const auto& file : list_files(source)) {
    listing += fmt::format("{} {}\n", digest_of_file(source / file), file.string());
  }
  return digest(listing);
}

/// A line for each file, "DIGEST x NAME" or "DIGEST - NAME" by whether it can be run, and "end".
std::string manifest_of(const fs::path& product, const std::vector<fs::path>& files) {
  std::string manifest;
  for (const auto& file : files) {
    const char mode = access((product / file).c_str(), X_OK) == 0 ? 'x' : '-';
    manifest += fmt::format("{} {} {}\n", digest_of_file(product / file), mode, file.string());
  }
  return manifest + "end\n";
}

/// Clusters purge old files one by one, and a power cut can leave new ones full of zeros. Files
/// that were added later do no harm.
bool is_whole(const fs::path& entry) {
  const fs::path product = entry / product_folder;
  return read_file_or_nothing(entry / manifest_file) ==
         manifest_of(product, Store::files_of(product));
}

bool is_reusable(const fs::path& entry) {
  return is_whole(entry) && inputs_are_unchanged(read_file_or_nothing(entry / inputs_file));
}

void remove_leftovers(const fs::path& folder, const std::string& stem) {
  for (const auto& path : list_folder(folder)) {
    std::error_code still_in_use;  // by the orphans of a killed build; a later build gets it
    if (path.filename().string().starts_with(stem)) fs::remove_all(path, still_in_use);
  }
}

/// Of the files in a folder, or of a file. Links are not followed, and a running build may remove
/// files meanwhile.
std::uint64_t bytes_in(const fs::path& path) {
  std::error_code gone;
  const auto status = fs::symlink_status(path, gone);
  std::uint64_t bytes = fs::is_regular_file(status) ? fs::file_size(path, gone) : 0;
  if (gone) return 0;
  if (fs::is_directory(status)) {
    for (const auto& inner : list_folder(path)) bytes += bytes_in(inner);
  }
  return bytes;
}

/// The entry that a product, log or half-made folder belongs to; empty for any other file. Each
/// entry has a lock file from its first build on, which a user's own files will not have.
fs::path entry_of(const fs::path& path) {
  const std::string suffix = path.extension();
  if (!suffix.empty() && suffix != log_suffix && !suffix.starts_with(partial_suffix)) return {};
  const std::string name = path.stem();
  const auto dash = name.find_last_not_of("0123456789abcdef");
  const bool has_key =
      dash != std::string::npos && name[dash] == '-' && name.size() - dash - 1 == digest_length;
  return has_key && fs::exists(path.parent_path() / (name + lock_suffix))
             ? path.parent_path() / name
             : fs::path();
}

}  // namespace

std::string Recipe::describe() const {
  std::string text = join(settings, "\n") + "\n";
  for (const auto& source : sources) text += "sources " + digest_of_contents(source) + "\n";
  return text;
}

std::string Entry::name() const { return path.parent_path().filename() / path.filename(); }

Store::Store() : Store(default_root()) {}

Store::Store(const fs::path& root) : root_(resolved(root)) {}

void Store::require_usable() const {
  if (root_.native().find_first_of("\";\\|\n") == std::string::npos) return;
  throw UsageError(
      "CMake cannot build in " + printable(in_quotes(root_)),
      R"(That is the store, which KOKKOSCTL_HOME moves. Its path may not have " ; \ |)");
}

fs::path Store::entry(const Recipe& recipe, const std::string& description) const {
  return root_ / recipe.kind / (recipe.label + "-" + digest(description));
}

fs::path Store::location(const Recipe& recipe) const {
  return entry(recipe, recipe.describe()) / product_folder;
}

bool Store::has(const Recipe& recipe) const {
  return is_reusable(entry(recipe, recipe.describe()));
}

fs::path Store::obtain(const Recipe& recipe, const std::function<void(Workshop&)>& make) const {
  const std::string description = recipe.describe();
  const fs::path target = entry(recipe, description);
  if (is_reusable(target)) {
    std::error_code read_only;  // such as a store that a group shares
    fs::last_write_time(target, fs::file_time_type::clock::now(), read_only);
    return target / product_folder;
  }

  require_usable();
  const fs::path shelf = target.parent_path();
  std::error_code failure;
  fs::create_directories(shelf, failure);
  if (failure || access(shelf.c_str(), W_OK) != 0) {
    throw Error(cannot("write to the store", root_), "Set KOKKOSCTL_HOME to another folder.");
  }
  const Descriptor lock = lock_file(target.string() + lock_suffix, "the " + recipe.kind);
  if (is_reusable(target)) return target / product_folder;

  const std::string stem = target.filename().string() + partial_suffix;
  remove_leftovers(shelf, stem);
  const TemporaryPath work(shelf, stem);
  const fs::path draft = work.path() / "entry";
  Workshop workshop{work.path() / "scratch", draft / product_folder, target.string() + log_suffix};
  fs::create_directories(workshop.scratch);
  fs::create_directories(workshop.product);
  make(workshop);

  if (recipe.describe() != description) {
    throw Error("the sources of the " + recipe.kind + " changed during the build",
                "Run the command again.");
  }
  write_file(draft / recipe_file, description);
  write_file(draft / summary_file, recipe.summary);
  std::vector<fs::path> covered = recipe.sources;
  covered.push_back(root_);
  write_file(draft / inputs_file, record_inputs(workshop.files_read, covered));
  write_file(draft / manifest_file, manifest_of(workshop.product, list_files(workshop.product)));
  fs::remove_all(target);
  fs::rename(draft, target);
  return target / product_folder;
}

std::vector<fs::path> Store::files_of(const fs::path& product) {
  constexpr std::size_t name_column = digest_length + 3;
  std::vector<fs::path> files;
  for (const auto& line :
       split(read_file_or_nothing(product.parent_path() / manifest_file), '\n')) {
    if (line.size() > name_column) files.emplace_back(line.substr(name_column));
  }
  return files;
}

std::string Store::edition_of(const fs::path& product) {
  return digest_of_file(product.parent_path() / inputs_file);
}

std::vector<Entry> Store::entries() const {
  std::map<fs::path, Entry> found;
  for (const auto& shelf : list_folder(root_)) {
    for (const auto& part : list_folder(shelf)) {
      const fs::path path = entry_of(part);
      if (path.empty()) continue;
      std::error_code gone;
      Entry& owner = found[path];
      owner.bytes += bytes_in(part);
      owner.last_used = std::max(owner.last_used, fs::last_write_time(part, gone));
    }
  }
  std::vector<Entry> sorted;
  sorted.reserve(found.size());
  for (auto& [path, each] : found) {
    each.path = path;
    each.whole = is_whole(path);
    each.summary = read_file_or_nothing(path / summary_file);
    each.users = users_of(path / product_folder);
    sorted.push_back(each);
  }
  return sorted;
}

bool Store::remove(const Entry& entry) {
  // The lock's file stays: a build may be waiting on it.
  const Descriptor lock = try_lock_file(entry.path.string() + lock_suffix);
  if (!lock.is_open()) return false;
  for (const auto& part : list_folder(entry.path.parent_path())) {
    if (entry_of(part) == entry.path) fs::remove_all(part);
  }
  fs::remove_all(users_folder(entry.path / product_folder));
  return true;
}

}  // namespace kokkosctl
