// kokkosctl profile: runs a command with our KokkosP tool loaded, and reports what it recorded.
#include "report/profile.hpp"

#include <fmt/format.h>

#include <set>
#include <tuple>

#include "base/process.hpp"
#include "base/resources.hpp"
#include "base/terminal.hpp"
#include "commands/commands.hpp"
#include "profiler/profile.hpp"
#include "project/project.hpp"
#include "report/outputs.hpp"
#include "report/saved.hpp"

namespace kokkosctl {
namespace {

constexpr const char* tools_variable = "KOKKOS_TOOLS_LIBS";

/// Where processes leave the files that are to become `output`. It is beside that, so that a trace
/// of any size is only renamed, and not in /tmp, which the nodes of a cluster do not share.
fs::path folder_for(const Output& output) {
  if (!output.file.empty() && !output.is_stream()) return behind_links(output.file).parent_path();
  return access(".", W_OK) == 0 ? fs::current_path() : fs::temp_directory_path();
}

/// Others may not look in, since the output that it is for may be private.
void create_private_folder(const fs::path& folder) {
  fs::create_directories(folder);
  std::error_code has_no_modes;
  fs::permissions(folder, fs::perms::group_all | fs::perms::others_all, fs::perm_options::remove,
                  has_no_modes);
}

/// What tells each process's file from the others: "-rank3".
Strings suffixes_of(const std::vector<Profile>& profiles) {
  // A lone rank keeps its number: each rank of the job may have a kokkosctl of its own.
  if (profiles.size() == 1 && profiles.front().ranks <= 1) return {""};
  std::set<std::optional<int>> ranks{std::nullopt};
  for (const auto& profile : profiles) ranks.insert(profile.rank);
  const bool by_rank = ranks.size() > profiles.size();
  Strings suffixes;
  for (const auto& profile : profiles) {
    suffixes.push_back(by_rank ? fmt::format("-rank{}", profile.rank.value_or(0))
                               : fmt::format("-process{}", suffixes.size()));
  }
  return suffixes;
}

/// Returns whether the file, if it was asked for, got its name.
bool deliver(const fs::path& made, Output output, const std::string& suffix) {
  if (output.file.empty()) return true;
  if (!output.is_stream()) output.file = with_suffix(output.file, suffix);
  if (!fs::exists(made)) {
    throw Error("a process could not finish " + in_quotes(output.file),
                "Check that the disk has room.");
  }
  return output.take(made);
}

/// How many ranks there will be is not known beforehand, so every name of that form counts.
void require_usable_for_ranks(const Output& output) {
  if (output.file.empty() || output.is_stream()) return;
  for (const auto& file : list_folder(resolved(output.file.parent_path()))) {
    if (without_process_suffix(file).filename() != output.file.filename()) continue;
    Output{output.flag, output.kind, output.file.parent_path() / file.filename()}.require_usable();
  }
}

/// Where there are several runs, each has a heading: the `title` of its first profile.
void print_runs(const std::vector<Profile>& profiles,
                const std::function<std::string(const Profile&)>& title) {
  const auto runs = group_by_run(profiles);
  for (const auto& ranks : runs) {
    if (runs.size() > 1) {
      const std::string more =
          ranks.size() > 1 ? fmt::format(" and {} more", ranks.size() - 1) : "";
      print("\n" + styled(printable(title(ranks.front())) + more, Style::bold, stdout));
    }
    print(to_tables(ranks));
  }
}

void require_command(const ProfileOptions& options) {
  if (options.command.empty()) {
    throw UsageError("profile needs a command, after --",
                     "For example: 'kokkosctl profile -- kokkosctl run'.");
  }
  if (const std::string& program = options.command.front(); !find_program(program)) {
    throw UsageError("there is no program '" + program + "'",
                     "For one in this folder, write ./ before its name.");
  }
}

/// What other commands have found out, and that a profile's figures are set against.
class Findings {
 public:
  /// A survey that cannot be read is only warned of, in `add_to`: the profile is sound without it.
  explicit Findings(const ProfileOptions& options) : report_file_(options.bandwidth) {
    if (!report_file_.empty()) reports_ = parse_reports(read_text(report_file_), report_file_);
    fs::path file = options.kernels;
    if (file.empty() && options.saved.empty()) {
      const fs::path project = find_marked_project();
      file = project / check_folder / survey_file;
      if (std::error_code unreadable; !fs::exists(file, unreadable)) return;
    }
    try {
      if (!file.empty()) survey_ = parse_survey(read_text(file), file);
    } catch (const UsageError& error) {
      survey_problem_ = error.what();
    }
  }

  bool needs_bandwidth() const { return survey_ && !survey_->empty() && reports_.empty(); }

  void add_to(std::vector<Profile>& profiles) const {
    std::set<std::string> warnings;
    if (!survey_problem_.empty()) warnings.insert(survey_problem_);
    for (Profile& profile : profiles) {
      if (survey_) profile.survey = *survey_;
      if (reports_.empty()) continue;
      Platform& platform = profile.platform;
      const std::uint64_t threads = platform.gpu.empty() ? platform.threads : 0;
      if (const double gbs = stream_triad_gbs(reports_, platform.backend, threads); gbs > 0) {
        platform.stream = {gbs, "the triad in " + report_file_.filename().string()};
      } else {
        warnings.insert(fmt::format("{} has no stream triad for this run's back end and threads",
                                    in_quotes(report_file_)));
      }
    }
    for (const auto& warning : warnings) print_warning(warning);
  }

 private:
  fs::path report_file_;
  std::vector<SavedReport> reports_;
  std::optional<Survey> survey_;
  std::string survey_problem_;
};

std::string tool_options(const ProfileOptions& options, const Findings& findings) {
  Strings words;
  if (findings.needs_bandwidth()) words.emplace_back(profiler::bandwidth_option);
  if (options.nvtx) words.emplace_back(profiler::nvtx_option);
  if (options.serialise) words.emplace_back(profiler::serialise_option);
  return join(words, ",");
}

/// Returns whether the page, if it was asked for, got its name.
bool write_page(const Output& page, const std::vector<Profile>& profiles) {
  return page.file.empty() || profiles.empty() || page.write(to_page(profiles));
}

int show_saved(const ProfileOptions& options) {
  if (!options.command.empty()) {
    throw UsageError("--show runs no command", "Leave out --show to profile the command.");
  }
  const Output page{"--html", OutputKind::page, options.html};
  require_usable_outputs({page});
  std::vector<Profile> profiles;
  for (const auto& file : options.saved) profiles.push_back(parse_profile(read_text(file), file));
  Findings(options).add_to(profiles);
  print_runs(profiles, [](const Profile& profile) { return profile.file.string(); });
  return write_page(page, profiles) ? exit_success : exit_usage;
}

/// In the order of their ranks, and then of their ends. A process that was killed as it wrote has
/// left only a draft.
std::vector<Profile> gather(const fs::path& folder) {
  std::vector<Profile> profiles;
  for (const auto& file : list_folder(folder)) {
    if (file.extension() == ".json") profiles.push_back(parse_profile(read_file(file), file));
  }
  std::sort(profiles.begin(), profiles.end(), [](const Profile& a, const Profile& b) {
    return std::tuple(a.rank, fs::last_write_time(a.file), a.file) <
           std::tuple(b.rank, fs::last_write_time(b.file), b.file);
  });
  return profiles;
}

}  // namespace

int execute(const ProfileOptions& options) {
  if (!options.saved.empty()) return show_saved(options);
  require_command(options);
  const Output output{"--output", OutputKind::profile, options.output};
  const Output trace{"--trace", OutputKind::trace, options.trace};
  const Output page{"--html", OutputKind::page, options.html};
  require_usable_outputs({output, trace, page});
  require_usable_for_ranks(output);
  require_usable_for_ranks(trace);
  const Findings findings(options);
  const fs::path tool = installed_file("lib/kokkosctl/libkokkosctl_profiler.so");
  if (const auto other = environment(tools_variable); !other.empty()) {
    print_warning(fmt::format("the tool in {} ({}) is left out", tools_variable, other));
  }
  const TemporaryPath profile_folder(folder_for(output), ".kokkosctl-profile-");
  const TemporaryPath trace_folder(folder_for(trace), ".kokkosctl-trace-");
  create_private_folder(profile_folder.path());
  if (!options.trace.empty()) create_private_folder(trace_folder.path());

  const ExitStatus status = run_attached(
      {options.command,
       {{tools_variable, tool},
        {profiler::options_variable, tool_options(options, findings)},
        {profiler::profile_folder_variable, profile_folder.path()},
        {profiler::trace_folder_variable, options.trace.empty() ? "" : trace_folder.path()}}});

  std::vector<Profile> profiles = gather(profile_folder.path());
  findings.add_to(profiles);
  const Strings suffixes = suffixes_of(profiles);
  print_runs(profiles, [&](const Profile& profile) {
    const auto same = std::ranges::find(profiles, profile.file, &Profile::file);
    return suffixes[static_cast<std::size_t>(same - profiles.begin())].substr(1);
  });
  bool placed = true;
  for (std::size_t i = 0; i < profiles.size(); ++i) {
    const fs::path& made = profiles[i].file;
    if (!output.file.empty()) write_file(made, with_findings(read_file(made), profiles[i]));
    placed &= deliver(made, output, suffixes[i]);
  }
  // After all the profiles, since a trace is the likelier to have filled the disk.
  for (std::size_t i = 0; i < profiles.size(); ++i) {
    const std::string name = profiles[i].file.filename();  // "profile-HOST-PID.json"
    placed &=
        deliver(trace_folder.path() / ("trace" + name.substr(name.find('-'))), trace, suffixes[i]);
  }

  for (std::size_t i = 0; i < profiles.size(); ++i) {
    profiles[i].file = suffixes[i].empty() ? "" : suffixes[i].substr(1);  // its title on the page
  }
  placed &= write_page(page, profiles);

  const std::string program = "'" + options.command.front() + "'";
  if (!status.succeeded()) throw Error(program + " " + status.describe());
  if (profiles.empty()) {
    throw Error(program + " left no profile",
                "It must initialise a Kokkos that can load tools: one built with "
                "Kokkos_ENABLE_LIBDL, in a program that is not linked with -static.");
  }
  return placed ? exit_success : exit_usage;
}

}  // namespace kokkosctl
