// Reading files, and writing them so that they appear whole or not at all.
#pragma once

#include <unistd.h>

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/error.hpp"
#include "base/signals.hpp"

namespace kokkosctl {

namespace fs = std::filesystem;

/// Owns a file descriptor.
class Descriptor {
 public:
  explicit Descriptor(int number = -1) : number_(number) {}
  Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  ~Descriptor() { close(); }

  int number() const { return number_; }
  bool is_open() const { return number_ >= 0; }
  /// False if the system reports an error, as a network file system does for a failed write.
  bool close() { return !is_open() || ::close(std::exchange(number_, -1)) == 0; }

 private:
  int number_;
};

/// A new path in `folder`, with a name that starts with `stem`. Whatever is made there is removed
/// on destruction, unless it was renamed first.
class TemporaryPath {
 public:
  TemporaryPath(const fs::path& folder, const std::string& stem);
  TemporaryPath(const TemporaryPath&) = delete;
  ~TemporaryPath();

  const fs::path& path() const { return path_; }

 private:
  DeferInterrupts until_removed_;
  fs::path path_;
};

/// "cannot ACTION 'PATH': " and the text of errno.
std::string cannot(std::string_view action, const fs::path& path);

/// The path in quotes, for a message.
std::string in_quotes(const fs::path& path);

/// `path` made absolute, with links resolved and no trailing slash. It need not exist.
fs::path resolved(const fs::path& path);

/// Whether `path` lies below `folder`. Both must be resolved.
inline bool is_within(const fs::path& path, const fs::path& folder) {
  return path.string().starts_with((folder / "").string());
}

/// The file that writing to `file` creates or changes, even through a link to nothing. A name such
/// as /dev/stdout ends at its entry in /proc/PID/fd.
fs::path behind_links(const fs::path& file);

/// Passes on a file of any size in pieces, until `take` returns false. Throws UsageError if it is
/// unreadable.
void read_blocks(const fs::path& file, const std::function<bool(std::string_view)>& take);

/// The contents of a file or pipe. Throws UsageError if it is unreadable or over 64 MiB.
std::string read_file(const fs::path& file);

/// The same for a text that a person may have saved: without a byte-order mark, and with Unix line
/// ends. Throws UsageError for UTF-16.
std::string read_text(const fs::path& file);

/// The contents of `file`, or an empty string if it cannot be read.
std::string read_file_or_nothing(const fs::path& file);

/// "out/a.json" and "-2" give "out/a-2.json".
fs::path with_suffix(const fs::path& file, const std::string& suffix);

/// False, with errno set, if any of `contents` was not written.
bool write_all(const Descriptor& output, std::string_view contents);

/// Creates or replaces `file` in one step. A file that is replaced keeps its mode and its owners.
void write_file(const fs::path& file, std::string_view contents);

/// The same with contents that are already in `draft`, on the same file system.
void move_file(const fs::path& draft, const fs::path& file);

/// Creates an empty `file`, or where that name is taken, one with -2, -3... Returns its name.
fs::path claim_free_name(const fs::path& file);

/// Like write_file, after making the folders that lead to `file`.
void save_file(const fs::path& file, std::string_view contents);

/// Like write_file, but where the name is taken it adds -2, -3... Returns the name that it used.
fs::path write_new_file(const fs::path& file, std::string_view contents);

/// Throws UsageError unless `folder` is one that can be written to, or can be created.
void require_writable_folder(const fs::path& folder);

/// The entries of `folder`, sorted; none if it cannot be read.
std::vector<fs::path> list_folder(const fs::path& folder);

/// The files under `root`, relative to it and sorted, without CMake's build trees and Python's
/// caches.
std::vector<fs::path> list_files(const fs::path& root);

}  // namespace kokkosctl
