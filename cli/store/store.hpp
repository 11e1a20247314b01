// The store: things that were built once and are kept, each under a key over all that shaped it.
//
// An entry is made in a folder of its own and renamed into place, so no one sees it half made. The
// lock on an entry only keeps two processes from doing the same work.
#pragma once

#include <functional>
#include <set>
#include <string>
#include <vector>

#include "base/files.hpp"

namespace kokkosctl {

struct Recipe {
  std::string kind;               // "library"
  std::string label;              // for people who look into the store: "cuda"
  std::vector<fs::path> sources;  // files and folders, which count by their contents
  Strings settings;               // all else that the product depends on
  std::string summary{};          // for `kokkosctl list`; no part of the key

  /// The settings and a digest of the sources. The key is a digest of this.
  std::string describe() const;
};

/// Where an entry is made.
struct Workshop {
  fs::path scratch;                 // thrown away afterwards
  fs::path product;                 // to be filled
  fs::path log;                     // outlives a failure
  std::set<fs::path> files_read{};  // to be filled, by a build that may read more than its sources
};

/// What the store has under one key: a product, or what a build that failed or was killed left.
struct Entry {
  fs::path path;
  bool whole = false;
  std::string summary{};
  std::uint64_t bytes = 0;
  fs::file_time_type last_used = fs::file_time_type::min();
  std::vector<fs::path> users{};  // the folders of the projects that need it

  std::string name() const;  // "library/cuda-0123456789abcdef"
};

class Store {
 public:
  /// $KOKKOSCTL_HOME, else kokkosctl in the XDG cache folder.
  Store();
  explicit Store(const fs::path& root);

  const fs::path& root() const { return root_; }

  /// Throws UsageError if CMake cannot build under the store's path.
  void require_usable() const;

  /// The folder of the recipe's product, whether it is there yet or not.
  fs::path location(const Recipe& recipe) const;
  bool has(const Recipe& recipe) const;

  /// The folder of the recipe's product, after calling `make` if the store lacks it.
  fs::path obtain(const Recipe& recipe, const std::function<void(Workshop&)>& make) const;

  /// The files that were made, relative to `product`, without any that came later.
  static std::vector<fs::path> files_of(const fs::path& product);

  /// Changes when `product` is made again under the same key, from other inputs.
  static std::string edition_of(const fs::path& product);

  /// Sorted by name. Whatever else lies in the store's folder is no entry.
  std::vector<Entry> entries() const;

  /// Returns false, having removed nothing, if the entry is being built.
  static bool remove(const Entry& entry);

 private:
  fs::path entry(const Recipe& recipe, const std::string& description) const;

  fs::path root_;
};

}  // namespace kokkosctl
