// Which tables a profile has, and what goes into each.
#include "report/profile_tables.hpp"

#include <fmt/format.h>

#include <functional>

#include "base/terminal.hpp"
#include "report/layout.hpp"

namespace kokkosctl {
namespace {

/// Which processes the figures are of. A rank on a node that does not share the folder leaves none.
std::string coverage(const ProfiledRun& run) {
  if (run.processes < run.ranks) {
    return fmt::format(", in only {} of {} ranks", run.processes, run.ranks);
  }
  return run.processes > 1 ? fmt::format(", summed over {} processes", run.processes) : "";
}

std::string seconds_if_any(double seconds) { return seconds > 0 ? format_seconds(seconds) : ""; }

ProfileTable table_of(std::string title, Strings headings, const Totals& totals,
                      const std::function<Strings(const Total&)>& numbers) {
  ProfileTable made{std::move(title), std::move(headings)};
  for (const Total& total : totals) {
    if (made.rows.size() == most_table_rows) break;
    made.rows.push_back(numbers(total));
    append(made.rows.back(), {shown_label(total.detail), shown_label(total.name)});
  }
  made.left_out = totals.size() - made.rows.size();
  return made;
}

Strings times_of(const ProfiledRun& run, const Total& total) {
  return {format_seconds(total.seconds), run.share_of(total.seconds),
          run.processes > 1 ? format_seconds(total.most_seconds) : "", std::to_string(total.count),
          format_seconds(total.seconds / static_cast<double>(total.count))};
}

std::string bandwidth_note(const ProfiledRun& run, bool has_figures, bool has_estimates) {
  if (!has_figures) {
    const bool knows_sizes =
        std::ranges::any_of(run.kernels, [](const Total& kernel) { return kernel.points > 0; });
    return knows_sizes ? "For each kernel's GB/s and advice on its loop order, run 'kokkosctl "
                         "check' before 'kokkosctl profile'."
                       : "There is no GB/s: this profile does not have the size of each launch.";
  }
  const StreamBandwidth& stream = run.platform.stream;
  return (stream.gbs > 0
              ? fmt::format("Stream is {} GB/s{}, from {}.", format_bandwidth(stream.gbs),
                            run.processes > 1 ? " for each process" : "", stream.source)
              : "To set GB/s against the stream bandwidth, give --bandwidth a report of 'bench'.") +
         (has_estimates ? " ~ marks an estimate from a check at another size." : "");
}

ProfileTable kernel_table(const ProfiledRun& run) {
  bool has_figures = false;
  bool has_estimates = false;
  const auto numbers = [&](const Total& kernel) {
    Strings cells = times_of(run, kernel);
    const auto speed = run.throughput(kernel);
    if (!speed) {
      cells.resize(cells.size() + 2);
      return cells;
    }
    has_figures = true;
    has_estimates |= speed->is_estimate;
    const std::string mark = speed->is_estimate ? "~" : "";
    const double stream = run.platform.stream.gbs;
    append(cells, {mark + format_bandwidth(speed->gbs),
                   stream > 0 ? mark + format_percent(speed->gbs / stream) : ""});
    return cells;
  };
  ProfileTable kernels =
      table_of("Kernels",
               {"time", "share", "slowest", "calls", "mean", "GB/s", "of stream", "kind", "kernel"},
               run.kernels, numbers);
  kernels.note = bandwidth_note(run, has_figures, has_estimates);
  return kernels;
}

}  // namespace

std::string describe(const Platform& platform) {
  std::string text = platform.backend;
  if (!platform.gpu.empty()) text += " on " + platform.gpu;
  if (platform.threads > 0) {
    text += ", " + counted(platform.threads, platform.gpu.empty() ? "thread" : "host thread");
  }
  if (platform.gpu.empty()) return text;
  return text + (platform.timed_by_events ? ", timed by events" : ", timed between fences");
}

Strings summary_of(const ProfiledRun& run) {
  Strings lines{fmt::format("{} from initialize to finalize{}, {} of it in kernels",
                            format_seconds(run.seconds), coverage(run),
                            run.share_of(seconds_in(run.kernels)))};
  if (!run.platform.backend.empty()) lines.push_back(describe(run.platform));
  std::uint64_t launches = 0;
  for (const Total& kernel : run.kernels) launches += kernel.count;
  if (const double each = run.platform.launch_seconds; each > 0 && launches > 0) {
    const double overhead = each * static_cast<double>(launches);
    lines.push_back(fmt::format("Launch overhead: about {} ({}), for {} at {} each",
                                format_seconds(overhead), run.share_of(overhead),
                                counted(launches, "kernel"), format_seconds(each)));
  }
  if (run.is_oversubscribed()) {
    lines.emplace_back("Such slow launches mean that the threads had too few free processors.");
  }
  return lines;
}

std::vector<ProfileTable> tables_of(const ProfiledRun& run) {
  const auto times = [&](const Total& total) { return times_of(run, total); };
  const auto traffic = [](const Total& total) {
    return Strings{format_seconds(total.seconds), seconds_if_any(total.wait_seconds),
                   std::to_string(total.count), format_bytes(total.bytes)};
  };
  const auto memory = [](const Total& total) {
    return Strings{format_bytes(total.most_bytes), std::to_string(total.count),
                   seconds_if_any(total.seconds), seconds_if_any(total.wait_seconds)};
  };
  return {
      kernel_table(run),
      table_of("Regions", {"time", "share", "slowest", "calls", "mean", "", "region"}, run.regions,
               times),
      table_of("Fences", {"waiting", "share", "slowest", "calls", "mean", "place", "fence"},
               run.fences, times),
      table_of("Copies by View", {"time", "waiting", "calls", "bytes", "spaces", "copy"},
               run.view_copies, traffic),
      table_of("Copies by space", {"time", "", "calls", "bytes", "", "deep_copy"}, run.copies,
               traffic),
      table_of("Memory by space", {"peak", "allocations", "", "", "", "space"}, run.spaces, memory),
      table_of("Memory by View", {"peak", "allocations", "time", "waiting", "space", "View"},
               run.views, memory)};
}

std::string to_text(const ProfileTable& table) {
  if (table.rows.empty()) return {};
  std::vector<Strings> rows{{}};
  for (const auto& heading : table.headings) {
    rows[0].push_back(styled(heading, Style::bold, stdout));
  }
  append(rows, table.rows);
  std::string text = "\n" + format_table(rows, std::string(table.headings.size() - 2, 'r') + "ll");
  if (table.left_out > 0)
    text += fmt::format("and {} more, which --output keeps\n", table.left_out);
  return table.note.empty() ? text : text + table.note + "\n";
}

}  // namespace kokkosctl
