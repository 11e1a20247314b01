// Decides which profiles are the ranks of one run, since only those may be added up.
#include <set>

#include "report/grouping.hpp"
#include "report/profile.hpp"

namespace kokkosctl {
namespace {

/// Where a profile does not name its run, the name that --output was given stands for it.
std::string run_of(const Profile& profile) {
  if (!profile.run.empty()) return "run " + profile.run;
  const fs::path output = without_process_suffix(profile.file);
  if (output != profile.file) return "output " + output.lexically_normal().string();
  const bool is_named_by_tool = profile.file.filename().string().starts_with("profile-");
  return "file " + (is_named_by_tool ? profile.file.parent_path() : profile.file).string();
}

bool are_distinct_ranks(const std::vector<Profile>& profiles) {
  std::set<int> ranks;
  return std::all_of(profiles.begin(), profiles.end(), [&](const Profile& profile) {
    return profile.rank && ranks.insert(*profile.rank).second;
  });
}

}  // namespace

fs::path without_process_suffix(const fs::path& file) {
  const std::string stem = file.stem();
  const std::string_view start(stem.data(), stem.find_last_not_of("0123456789") + 1);
  for (const std::string_view word : {"-rank", "-process"}) {
    if (!start.ends_with(word) || start == stem) continue;
    return file.parent_path() /
           (stem.substr(0, start.size() - word.size()) + file.extension().string());
  }
  return file;
}

std::vector<std::vector<Profile>> group_by_run(const std::vector<Profile>& profiles) {
  Groups<std::vector<Profile>> by_name;
  for (const Profile& profile : profiles) by_name[run_of(profile)].push_back(profile);
  std::vector<std::vector<Profile>> runs;
  for (const auto& [name, members] : by_name) {
    if (are_distinct_ranks(members)) {
      runs.push_back(members);
    } else {
      for (const Profile& member : members) runs.push_back({member});
    }
  }
  return runs;
}

}  // namespace kokkosctl
