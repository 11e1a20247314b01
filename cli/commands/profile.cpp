// kokkosctl profile: runs a command with our KokkosP tool loaded, and reports what it recorded.
#include "report/profile.hpp"

#include <set>
#include <tuple>

#include "base/process.hpp"
#include "base/resources.hpp"
#include "base/terminal.hpp"
#include "commands/commands.hpp"
#include "profiler/profile.hpp"

namespace kokkosctl {
namespace {

constexpr const char* tools_variable = "KOKKOS_TOOLS_LIBS";

/// Where processes leave the files that are to become `target`. Beside it, so that a trace of any
/// size is only renamed, and not in /tmp, which the nodes of a cluster do not share.
fs::path folder_for(const fs::path& target) {
  if (!target.empty() && !fs::is_other(target)) return resolved(target).parent_path();
  return access(".", W_OK) == 0 ? fs::current_path() : fs::temp_directory_path();
}

/// What tells each process's file from the others: "-rank3".
Strings suffixes_of(const std::vector<Profile>& profiles) {
  if (profiles.size() == 1) return {""};
  std::set<std::optional<int>> ranks{std::nullopt};
  for (const auto& profile : profiles) ranks.insert(profile.rank);
  const bool by_rank = ranks.size() > profiles.size();
  Strings suffixes;
  for (const auto& profile : profiles) {
    suffixes.push_back(by_rank ? "-rank" + std::to_string(profile.rank.value_or(0))
                               : "-process" + std::to_string(suffixes.size()));
  }
  return suffixes;
}

void deliver(const fs::path& file, const fs::path& target, const std::string& suffix) {
  if (target.empty()) return;
  if (fs::is_other(target)) return write_file(target, read_file(file));
  fs::rename(file, resolved(with_suffix(target, suffix)));
  print_status("Wrote", with_suffix(target, suffix).string());
}

void require_usable(const ProfileOptions& options) {
  if (options.command.empty()) {
    throw UsageError("profile needs a command, after --",
                     "For example: 'kokkosctl profile -- kokkosctl run'.");
  }
  if (const std::string& program = options.command.front(); !find_program(program)) {
    throw UsageError("there is no program '" + program + "'",
                     "For one in this folder, write ./ before its name.");
  }
  if (!options.output.empty()) require_writable_file(options.output, "--output");
  if (options.trace.empty()) return;
  require_writable_file(options.trace, "--trace");
  if (!options.output.empty() && resolved(options.output) == resolved(options.trace)) {
    throw UsageError("--output and --trace name the same file", "Give each its own.");
  }
}

}  // namespace

int execute(const ProfileOptions& options) {
  require_usable(options);
  const fs::path tool = installed_file("lib/kokkosctl/libkokkosctl_profiler.so");
  if (const auto other = environment(tools_variable); !other.empty()) {
    print_warning("the tool in " + std::string(tools_variable) + " (" + other + ") is left out");
  }
  const TemporaryPath profile_folder(folder_for(options.output), ".kokkosctl-profile-");
  const TemporaryPath trace_folder(folder_for(options.trace), ".kokkosctl-trace-");
  fs::create_directories(profile_folder.path());
  if (!options.trace.empty()) fs::create_directories(trace_folder.path());

  const ExitStatus status = run_attached(
      {options.command,
       {{tools_variable, tool},
        {profiler::profile_folder_variable, profile_folder.path()},
        {profiler::trace_folder_variable, options.trace.empty() ? "" : trace_folder.path()}}});

  std::vector<Profile> profiles;
  for (const auto& file : list_folder(profile_folder.path()))
    profiles.push_back(read_profile(file));
  std::sort(profiles.begin(), profiles.end(), [](const Profile& a, const Profile& b) {
    return std::tie(a.rank, a.file) < std::tie(b.rank, b.file);
  });
  if (!profiles.empty()) print(to_tables(profiles));
  const Strings suffixes = suffixes_of(profiles);
  for (std::size_t i = 0; i < profiles.size(); ++i) {
    const std::string name = profiles[i].file.filename();  // "profile-HOST-PID.json"
    deliver(profiles[i].file, options.output, suffixes[i]);
    deliver(trace_folder.path() / ("trace" + name.substr(name.find('-'))), options.trace,
            suffixes[i]);
  }

  const std::string program = "'" + options.command.front() + "'";
  if (!status.succeeded()) throw Error(program + " " + status.describe());
  if (profiles.empty()) {
    throw Error(program + " left no profile",
                "It must initialise a Kokkos that can load tools: one built with "
                "Kokkos_ENABLE_LIBDL, in a program that is not linked with -static.");
  }
  return exit_success;
}

}  // namespace kokkosctl
