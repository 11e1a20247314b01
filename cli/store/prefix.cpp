// A marker in the prefix lists the files that we put there, each with a digest. Nothing else is
// ever replaced or removed.
#include "store/prefix.hpp"

#include <fmt/format.h>

#include <fstream>
#include <iterator>
#include <map>
#include <set>

#include "base/digest.hpp"
#include "store/store.hpp"

namespace kokkosctl {
namespace {

using Bytes = std::istreambuf_iterator<char>;

/// Names within the prefix, and digests. An empty digest stands for any contents.
using Installed = std::set<std::pair<fs::path, std::string>>;

constexpr std::string_view marker_file = "share/kokkosctl-library.txt";
constexpr std::string_view marker_heading =
    "'kokkosctl build --prefix' installed the Kokkos library in this prefix, and may replace it.";

/// A link counts by where it leads.
std::string identity_of(const fs::path& file) {
  return fs::is_symlink(file) ? digest(fs::read_symlink(file).string()) : digest_of_file(file);
}

Installed read_marker(const fs::path& prefix) {
  const Strings lines = split(read_file_or_nothing(prefix / marker_file), '\n');
  Installed files;
  if (lines.empty() || lines.front() != marker_heading) return files;
  files.emplace(marker_file, "");
  for (auto line = lines.begin() + 1; line != lines.end(); ++line) {
    const Strings fields = split(*line, '\t');
    const fs::path file = fields.front();
    if (file.is_absolute() || contains(file, "..")) continue;
    files.emplace(file, fields.size() > 1 ? fields[1] : "");
  }
  return files;
}

void write_marker(const fs::path& prefix, const Installed& files) {
  std::string marker = fmt::format("{}\n", marker_heading);
  for (const auto& [file, identity] : files) {
    if (file != marker_file) marker += fmt::format("{}\t{}\n", file.string(), identity);
  }
  save_file(prefix / marker_file, marker);
}

bool is_foreign(const fs::path& prefix, const fs::path& file, const Installed& ours) {
  if (!fs::exists(fs::symlink_status(prefix / file))) return false;
  return !ours.contains({file, ""}) && !ours.contains({file, identity_of(prefix / file)});
}

/// Throws UsageError unless each of `files` is ours, or absent from a folder that can be written.
void require_ours(const fs::path& prefix, const Installed& files, const Installed& ours) {
  std::set<fs::path> foreign;
  for (const auto& [file, identity] : files) {
    require_writable_folder((prefix / file).parent_path());
    if (is_foreign(prefix, file, ours)) foreign.insert(file);
  }
  if (foreign.empty()) return;
  throw UsageError(
      fmt::format("{} has {}{}, which kokkosctl did not install, or which changed since",
                  in_quotes(prefix), in_quotes(*foreign.begin()),
                  foreign.size() > 1 ? " and " + counted(foreign.size() - 1, "more file") : ""),
      "Name another --prefix, or move that away. Nothing was changed.");
}

/// Leaves the cause of a failure in errno. fs::copy would call a full disk an input/output error.
bool copy_contents(const fs::path& from, const fs::path& to) {
  if (fs::is_symlink(from)) return symlink(fs::read_symlink(from).c_str(), to.c_str()) == 0;
  std::ifstream input(from, std::ios::binary);
  std::ofstream output(to, std::ios::binary);
  const bool failed = std::copy(Bytes(input), Bytes(), std::ostreambuf_iterator(output)).failed();
  output.close();
  if (failed || !input || !output) return false;
  fs::permissions(to, fs::status(from).permissions());
  return true;
}

}  // namespace

void require_installable(const fs::path& prefix) {
  require_writable_folder(prefix);
  const Installed ours = read_marker(prefix);
  for (const char* sign : {"include/Kokkos_Core.hpp", "lib/cmake/Kokkos/KokkosConfig.cmake",
                           "lib64/cmake/Kokkos/KokkosConfig.cmake"}) {
    if (!is_foreign(prefix, sign, ours)) continue;
    throw UsageError(in_quotes(prefix) + " holds a Kokkos that kokkosctl did not install",
                     "Name another --prefix, or remove that installation first.");
  }
}

void install_library(const fs::path& stored, const fs::path& prefix) {
  const std::vector<fs::path> names = Store::files_of(stored);
  Installed wanted{{marker_file, ""}};
  for (const auto& name : names) wanted.emplace(name, identity_of(stored / name));
  const Installed earlier = read_marker(prefix);
  Installed both = wanted;
  both.insert(earlier.begin(), earlier.end());
  require_ours(prefix, both, earlier);

  std::map<fs::path, TemporaryPath> drafts;
  for (const auto& name : names) {
    throw_if_interrupted();
    const fs::path to = prefix / name;
    // An untouched file keeps its time stamp, so programs that use the prefix are not rebuilt.
    if (wanted.contains({name, identity_of(to)})) continue;
    fs::create_directories(to.parent_path());
    const auto& draft = drafts.try_emplace(to, to.parent_path(), ".kokkosctl-").first->second;
    if (!copy_contents(stored / name, draft.path())) throw Error(cannot("write", to));
  }

  write_marker(prefix, both);  // so that a run that is killed from here on can be repeated
  for (const auto& [to, draft] : drafts) fs::rename(draft.path(), to);
  // A linker would prefer an earlier shared library, if that stayed, to the new static one.
  for (const auto& [name, identity] : earlier) {
    if (name != marker_file && !contains(names, name)) fs::remove(prefix / name);
  }
  write_marker(prefix, wanted);
}

}  // namespace kokkosctl
