// Files and folders.
#include "base/files.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstring>
#include <random>

#include "base/text.hpp"

namespace kokkosctl {
namespace {

constexpr std::size_t largest_input = std::size_t{64} << 20;
constexpr int most_links = 40;  // as the system has it

Descriptor create_new(const fs::path& file) {
  return Descriptor(open(file.c_str(), O_WRONLY | O_CLOEXEC | O_CREAT | O_EXCL, 0666));
}

/// Gives `draft` the mode of `file`, if that exists, and its owners as far as we may.
void copy_permissions(const fs::path& file, const fs::path& draft) {
  struct stat old = {};
  if (stat(file.c_str(), &old) != 0) return;
  const bool keeps_group = chown(draft.c_str(), old.st_uid, old.st_gid) == 0 ||
                           chown(draft.c_str(), geteuid(), old.st_gid) == 0;
  // The group's rights must not pass to another group. Some file systems have no modes at all.
  chmod(draft.c_str(), old.st_mode & (keeps_group ? 0777 : 0707));
}

/// Writes `contents` to `draft` and onto the disk. Errors name `file`, which the user knows.
void write_draft(const TemporaryPath& draft, const fs::path& file, std::string_view contents) {
  Descriptor output = create_new(draft.path());
  if (!output.is_open()) throw Error(cannot("write", file));
  copy_permissions(file, draft.path());  // first, so that private contents are never readable
  if (!write_all(output, contents) || fsync(output.number()) != 0 || !output.close()) {
    throw Error(cannot("write", file));
  }
}

}  // namespace

TemporaryPath::TemporaryPath(const fs::path& folder, const std::string& stem) {
  std::random_device random;  // process ids repeat across the nodes that share a folder
  path_ = folder / (stem + std::to_string(random()));
}

TemporaryPath::~TemporaryPath() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

std::string cannot(std::string_view action, const fs::path& path) {
  const std::string reason = std::strerror(errno);
  return fmt::format("cannot {} {}: {}", action, in_quotes(path), reason);
}

std::string in_quotes(const fs::path& path) { return "'" + path.string() + "'"; }

fs::path resolved(const fs::path& path) {
  const fs::path result = fs::weakly_canonical(fs::current_path() / path);
  return result.has_filename() ? result : result.parent_path();
}

fs::path behind_links(const fs::path& file) {
  const fs::path descriptors = resolved("/proc/self/fd");
  fs::path target = file;
  for (int link = 0; link < most_links; ++link) {
    const fs::path folder = resolved(target.parent_path());
    target = folder / target.filename();
    if (folder == descriptors || !fs::is_symlink(target)) return target;
    target = folder / fs::read_symlink(target);
  }
  errno = ELOOP;
  throw UsageError(cannot("write", file));
}

void read_blocks(const fs::path& file, const std::function<bool(std::string_view)>& take) {
  const Descriptor input(open(file.c_str(), O_RDONLY | O_CLOEXEC));
  if (!input.is_open()) throw UsageError(cannot("read", file));
  std::array<char, 65536> block;
  while (const auto count = read(input.number(), block.data(), block.size())) {
    if (count < 0) throw UsageError(cannot("read", file));
    if (!take({block.data(), static_cast<std::size_t>(count)})) return;
  }
}

std::string read_file(const fs::path& file) {
  std::string contents;
  read_blocks(file, [&](std::string_view block) {
    contents += block;
    return contents.size() <= largest_input;
  });
  if (contents.size() <= largest_input) return contents;
  throw UsageError(in_quotes(file) + " is larger than " + format_bytes(largest_input));
}

std::string read_text(const fs::path& file) {
  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
  std::string text = read_file(file);
  if (starts_with_any(text, {"\xFF\xFE", "\xFE\xFF"})) {
    throw UsageError(in_quotes(file) + " is in UTF-16", "Save it as UTF-8.");
  }
  if (text.starts_with(byte_order_mark)) text.erase(0, byte_order_mark.size());
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] == '\r' && text[at + 1] != '\n') text[at] = '\n';
  }
  std::erase(text, '\r');
  return text;
}

std::string read_file_or_nothing(const fs::path& file) {
  try {
    return read_file(file);
  } catch (const UsageError&) {
    return {};
  }
}

fs::path with_suffix(const fs::path& file, const std::string& suffix) {
  return file.parent_path() / (file.stem().string() + suffix + file.extension().string());
}

bool write_all(const Descriptor& output, std::string_view contents) {
  while (!contents.empty()) {
    const auto written = write(output.number(), contents.data(), contents.size());
    if (written < 0) return false;
    contents.remove_prefix(static_cast<std::size_t>(written));
  }
  return true;
}

void write_file(const fs::path& file, std::string_view contents) {
  const TemporaryPath draft(behind_links(file).parent_path(), ".kokkosctl-");
  write_draft(draft, file, contents);
  move_file(draft.path(), file);
}

void move_file(const fs::path& draft, const fs::path& file) {
  copy_permissions(file, draft);
  throw_if_interrupted();
  fs::rename(draft, behind_links(file));
}

fs::path claim_free_name(const fs::path& file) {
  fs::path name = file;
  // O_EXCL claims a name on every file system; hard links and RENAME_NOREPLACE do not.
  for (int copy = 2; !create_new(name).is_open(); ++copy) {
    if (errno != EEXIST) throw Error(cannot("write", name));
    name = with_suffix(file, fmt::format("-{}", copy));
  }
  return name;
}

void save_file(const fs::path& file, std::string_view contents) {
  if (file.has_parent_path()) fs::create_directories(file.parent_path());
  write_file(file, contents);
}

fs::path write_new_file(const fs::path& file, std::string_view contents) {
  const TemporaryPath draft(file.parent_path(), ".kokkosctl-");
  write_draft(draft, file, contents);
  fs::path name = claim_free_name(file);
  fs::rename(draft.path(), name);
  return name;
}

void require_writable_folder(const fs::path& folder) {
  fs::path existing = fs::current_path() / folder;
  std::error_code unreadable;
  while (!fs::exists(existing, unreadable)) existing = existing.parent_path();
  existing = resolved(existing);
  const std::string hint = "Name another place.";
  if (!fs::is_directory(existing)) throw UsageError(in_quotes(existing) + " is not a folder", hint);
  if (access(existing.c_str(), W_OK | X_OK) != 0) {
    throw UsageError(cannot("write in", existing), hint);
  }
}

std::vector<fs::path> list_folder(const fs::path& folder) {
  std::error_code unreadable;
  std::vector<fs::path> entries(fs::directory_iterator(folder, unreadable), {});
  std::sort(entries.begin(), entries.end());
  return entries;
}

std::vector<fs::path> list_files(const fs::path& root) {
  std::vector<fs::path> files;
  for (const auto& entry : list_folder(root)) {
    if (fs::is_regular_file(entry)) {
      files.push_back(entry.filename());
    } else if (entry.filename() != "__pycache__" && !fs::exists(entry / "CMakeCache.txt")) {
      for (const auto& file : list_files(entry)) files.push_back(entry.filename() / file);
    }
  }
  return files;
}

}  // namespace kokkosctl
