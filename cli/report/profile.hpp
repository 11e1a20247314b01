// The files of our profiling tool, and the tables that sum them up.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/files.hpp"
#include "report/survey.hpp"

namespace kokkosctl {

/// One line of a table: a kernel, a region, a fence, a copy, a memory space or a View.
struct ProfileRow {
  std::string name;
  std::string detail;  // a kernel's kind, or the spaces of a View or a copy
  std::uint64_t count = 0;
  double seconds = 0;
  std::uint64_t bytes = 0;

  // The rest are as in share/schemas/profile.json, and 0 where they do not apply or are unknown.
  std::string after{};         // the step before a fence or a copy: after kernel "diffuse"
  std::string after_kernel{};  // its label, if that step was a kernel
  double wait_seconds = 0;
  std::uint64_t points = 0;  // of kernels
  std::uint64_t most_points = 0;
  std::uint64_t back_to_back = 0;
  std::uint64_t idle = 0;  // of fences
  std::uint64_t before_wait = 0;
  std::uint64_t before_launch = 0;
  std::uint64_t compared = 0;  // of copies
  std::uint64_t unchanged = 0;
  std::uint64_t remade = 0;  // of Views and mirrors
};

/// The name of a fence that the program gave no label, and the detail of a copy onto itself.
inline constexpr std::string_view no_label = "(no label)";
inline constexpr std::string_view same_array = "same array";

using ProfileRows = std::vector<ProfileRow>;

/// What a run had to work with. Each is empty or 0 if the file does not say.
struct Platform {
  std::string backend;
  std::string gpu;
  std::uint64_t threads = 0;
  bool timed_by_events = false;
  double launch_seconds = 0;
  double round_trip_seconds = 0;
  StreamBandwidth stream;
};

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
  ProfileRows fences{};
  ProfileRows view_copies{};
  ProfileRows shared_mirrors{};
  bool has_evidence = false;  // its tool looked for what the advice needs
  Platform platform{};
  Survey survey{};
};

/// Throws UsageError, naming `file` and the place in it, unless `text` is a profile.
Profile parse_profile(const std::string& text, const fs::path& file);

/// Whether `text` is meant as a profile, sound or not.
bool looks_like_profile(const std::string& text);

/// `text`, from which `profile` was read, with what kokkosctl has added since: the survey's rows
/// for its kernels, the stream bandwidth and the advice.
std::string with_findings(const std::string& text, const Profile& profile);

/// The file of one rank or process among several: "p-rank3.json" gives "p.json". Any other name is
/// returned as it is.
fs::path without_process_suffix(const fs::path& file);

/// The profiles in groups, each of which is one process or the ranks of one run.
std::vector<std::vector<Profile>> group_by_run(const std::vector<Profile>& profiles);

/// The summary, the tables and the advice, for the ranks of one run.
std::string to_tables(const std::vector<Profile>& profiles);

/// One page for the runs among these, which needs no other file and no script.
std::string to_page(const std::vector<Profile>& profiles);

}  // namespace kokkosctl
