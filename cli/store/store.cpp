// Keys, and the making of entries.
#include "store/store.hpp"

#include <array>
#include <cstdio>

#include "base/lock.hpp"

namespace kokkosctl {
namespace {

constexpr std::string_view product_folder = "files";
constexpr std::string_view manifest_file = "manifest.txt";
constexpr std::string_view recipe_file = "recipe.txt";

fs::path default_root() {
  if (const auto home = environment("KOKKOSCTL_HOME"); !home.empty()) return home;
  if (const fs::path cache = environment("XDG_CACHE_HOME"); cache.is_absolute()) {
    return cache / "kokkosctl";
  }
  if (const fs::path home = environment("HOME"); !home.empty()) return home / ".cache/kokkosctl";
  throw Error("there is no place for the store, since HOME is not set",
              "Set KOKKOSCTL_HOME to a folder.");
}

/// Leaves out where the sources are, so that a checkout and an installation share entries.
std::string digest_of_contents(const fs::path& source) {
  if (!fs::is_directory(source)) return digest(read_file(source));
  std::string listing;
  for (const auto& file : list_files(source)) {
    listing += digest(read_file(source / file)) + " " + file.string() + "\n";
  }
  return digest(listing);
}

std::string manifest_of(const fs::path& product) {
  std::string manifest;
  for (const auto& file : list_files(product)) {
    manifest += std::to_string(fs::file_size(product / file)) + " " + file.string() + "\n";
  }
  return manifest;
}

/// Clusters purge old files one by one, and a power cut can leave new ones empty.
bool is_whole(const fs::path& entry) {
  const std::string manifest = read_file_or_nothing(entry / manifest_file);
  return !manifest.empty() && manifest == manifest_of(entry / product_folder);
}

void remove_leftovers(const fs::path& folder, const std::string& stem) {
  for (const auto& path : list_folder(folder)) {
    std::error_code still_in_use;  // by the orphans of a killed build; a later build gets it
    if (path.filename().string().starts_with(stem)) fs::remove_all(path, still_in_use);
  }
}

}  // namespace

std::string digest(const std::string& text) {
  std::array<char, 17> digits{};
  std::snprintf(digits.data(), digits.size(), "%016zx", std::hash<std::string>{}(text));
  return digits.data();
}

std::string Recipe::describe() const {
  std::string text = join(settings, "\n") + "\n";
  for (const auto& source : sources) text += "sources " + digest_of_contents(source) + "\n";
  return text;
}

Store::Store() : Store(default_root()) {}

Store::Store(const fs::path& root) : root_(resolved(root)) {}

fs::path Store::entry(const Recipe& recipe, const std::string& description) const {
  return root_ / recipe.kind / (recipe.label + "-" + digest(description));
}

fs::path Store::location(const Recipe& recipe) const {
  return entry(recipe, recipe.describe()) / product_folder;
}

bool Store::has(const Recipe& recipe) const { return is_whole(entry(recipe, recipe.describe())); }

fs::path Store::obtain(const Recipe& recipe,
                       const std::function<void(const Workshop&)>& make) const {
  const std::string description = recipe.describe();
  const fs::path target = entry(recipe, description);
  if (is_whole(target)) return target / product_folder;

  const fs::path shelf = target.parent_path();
  std::error_code failure;
  fs::create_directories(shelf, failure);
  if (failure || access(shelf.c_str(), W_OK) != 0) {
    throw Error(cannot("write to the store", root_), "Set KOKKOSCTL_HOME to another folder.");
  }
  const Descriptor lock = lock_file(target.string() + ".lock", "the " + recipe.kind);
  if (is_whole(target)) return target / product_folder;

  const std::string stem = target.filename().string() + ".partial-";
  remove_leftovers(shelf, stem);
  const TemporaryPath work(shelf, stem);
  const fs::path draft = work.path() / "entry";
  const Workshop workshop{work.path() / "scratch", draft / product_folder,
                          target.string() + ".log"};
  fs::create_directories(workshop.scratch);
  fs::create_directories(workshop.product);
  make(workshop);

  if (recipe.describe() != description) {
    throw Error("the sources of the " + recipe.kind + " changed during the build",
                "Run the command again.");
  }
  write_file(draft / recipe_file, description);
  write_file(draft / manifest_file, manifest_of(workshop.product));
  fs::remove_all(target);
  fs::rename(draft, target);
  return target / product_folder;
}

}  // namespace kokkosctl
