// The files of our profiling tool, and the tables that sum them up.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/files.hpp"

namespace kokkosctl {

/// One line of a table: a kernel, a region, a direction of copying, a memory space or a View.
struct ProfileRow {
  std::string name;
  std::string detail;  // a kernel's kind, or a View's space
  std::uint64_t count = 0;
  double seconds = 0;
  std::uint64_t bytes = 0;
};

using ProfileRows = std::vector<ProfileRow>;

/// Of one process.
struct Profile {
  fs::path file;
  std::optional<int> rank;
  double seconds = 0;
  ProfileRows kernels;
  ProfileRows regions;
  ProfileRows copies;
  ProfileRows spaces;
  ProfileRows views;
  std::string run{};        // the same in the ranks of one run; empty if the file does not say
  std::uint64_t ranks = 0;  // of that run; 0 likewise
};

/// Throws UsageError, naming `file` and the place in it, unless `text` is a profile.
Profile parse_profile(const std::string& text, const fs::path& file);

/// The file of one rank or process among several: "p-rank3.json" gives "p.json". Any other name is
/// returned as it is.
fs::path without_process_suffix(const fs::path& file);

/// The profiles in groups, each of which is one process or the ranks of one run.
std::vector<std::vector<Profile>> group_by_run(const std::vector<Profile>& profiles);

/// For the ranks of one run. Calls, times and copied bytes are totals over them. Memory is the
/// largest of any.
std::string to_tables(const std::vector<Profile>& profiles);

}  // namespace kokkosctl
