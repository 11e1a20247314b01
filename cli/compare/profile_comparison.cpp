// Pairs the rows of two profiles by their names.
#include "compare/profile_comparison.hpp"

#include <fmt/format.h>

#include <map>
#include <set>

#include "base/terminal.hpp"
#include "report/grouping.hpp"

namespace kokkosctl {
namespace {

double speed_between(double baseline_seconds, double seconds) {
  constexpr double shortest = 1e-9;  // that the tool's clock can tell
  return std::max(baseline_seconds, shortest) / std::max(seconds, shortest);
}

double longer_time(const PairedTotals& pair) {
  return std::max(pair[0] != nullptr ? pair[0]->seconds : 0,
                  pair[1] != nullptr ? pair[1]->seconds : 0);
}

/// "200", or "200 -> 1" where the two differ.
std::string change_in(const PairedTotals& pair, std::string (*figure)(const Total&)) {
  const auto of = [&](const Total* total) { return total != nullptr ? figure(*total) : "-"; };
  return of(pair[0]) == of(pair[1]) ? of(pair[0]) : of(pair[0]) + " -> " + of(pair[1]);
}

ProfileTable paired_table(const ProfileComparison& comparison, const std::string& title,
                          Totals ProfiledRun::* totals, const Strings& last_headings) {
  const bool of_memory = totals == &ProfiledRun::views;
  ProfileTable made{title, {comparison.labels[0], comparison.labels[1], "speed"}};
  append(made.headings, of_memory ? Strings{"allocations", "peak"} : Strings{"calls", ""});
  append(made.headings, last_headings);
  for (const PairedTotals& pair : comparison.paired(totals)) {
    if (made.rows.size() == most_table_rows) {
      ++made.left_out;
      continue;
    }
    // A profile in the first format has no time for a View.
    const auto is_timed = [](const Total* total) { return total != nullptr && total->seconds > 0; };
    const auto time = [&](const Total* total) {
      return is_timed(total) ? format_seconds(total->seconds) : "-";
    };
    const Total& either = *(pair[0] != nullptr ? pair[0] : pair[1]);
    made.rows.push_back(
        {time(pair[0]), time(pair[1]),
         is_timed(pair[0]) && is_timed(pair[1])
             ? fmt::format("{:.2f}", speed_between(pair[0]->seconds, pair[1]->seconds))
             : "",
         change_in(pair, [](const Total& total) { return std::to_string(total.count); }),
         of_memory
             ? change_in(pair, [](const Total& total) { return format_bytes(total.most_bytes); })
             : "",
         shown_label(either.detail), shown_label(either.name)});
  }
  return made;
}

}  // namespace

double ProfileComparison::speed() const { return speed_between(runs[0].seconds, runs[1].seconds); }

Strings ProfileComparison::summary() const {
  Strings lines;
  for (std::size_t i = 0; i < runs.size(); ++i) {
    const std::string platform = describe(runs.at(i).platform);
    lines.push_back(fmt::format("{}: {}{}", labels.at(i), summary_of(runs.at(i)).front(),
                                platform.empty() ? "" : " (" + platform + ")"));
  }
  lines.push_back(fmt::format("{} ran at {:.2f} times the speed of {}, in one run of each",
                              labels[1], speed(), labels[0]));
  return lines;
}

// A View or a copy is the same one in another memory space, as when a CPU is set against a GPU.
std::vector<PairedTotals> ProfileComparison::paired(Totals ProfiledRun::* totals) const {
  const bool detail_is_space = totals == &ProfiledRun::views || totals == &ProfiledRun::view_copies;
  std::vector<PairedTotals> pairs;
  std::multimap<Strings, std::size_t> unmatched;
  const auto key = [&](const Total& total) {
    return Strings{total.name, detail_is_space ? "" : total.detail};
  };
  for (const Total& total : runs[0].*totals) {
    unmatched.emplace(key(total), pairs.size());
    pairs.push_back({&total, nullptr});
  }
  for (const Total& total : runs[1].*totals) {
    const auto [partner, end] = unmatched.equal_range(key(total));
    if (partner == end) {
      pairs.push_back({nullptr, &total});
    } else {
      pairs[partner->second][1] = &total;
      unmatched.erase(partner);
    }
  }
  rank_by(pairs, longer_time);
  return pairs;
}

std::vector<ProfileTable> ProfileComparison::tables() const {
  std::vector<ProfileTable> all{
      paired_table(*this, "Kernels", &ProfiledRun::kernels, {"kind", "kernel"}),
      paired_table(*this, "Regions", &ProfiledRun::regions, {"", "region"})};
  // Against a profile that has no record of them, every fence and copy would look new.
  if (runs[0].has_evidence && runs[1].has_evidence) {
    append(all,
           {paired_table(*this, "Fences", &ProfiledRun::fences, {"place", "fence"}),
            paired_table(*this, "Copies by View", &ProfiledRun::view_copies, {"spaces", "copy"})});
  }
  append(all, {paired_table(*this, "Copies by space", &ProfiledRun::copies, {"", "deep_copy"}),
               paired_table(*this, "Memory by View", &ProfiledRun::views, {"space", "View"})});
  return all;
}

std::vector<std::pair<std::string, std::vector<Advice>>> ProfileComparison::advice() const {
  const std::array lists{advise(runs[0]), advise(runs[1])};
  // Only an unlabelled fence needs its place, which a fix nearby may change.
  const auto key = [](const Advice& item) {
    return Strings{item.kind, item.name, item.name == no_label ? item.place : ""};
  };
  std::vector<std::pair<std::string, std::vector<Advice>>> groups{
      {"Advice only for " + labels[0], {}},
      {"Advice only for " + labels[1], {}},
      {"Advice for both, as in " + labels[1], {}}};
  for (std::size_t i = 0; i < lists.size(); ++i) {
    std::set<Strings> others;
    for (const Advice& item : lists.at(1 - i)) others.insert(key(item));
    for (const Advice& item : lists.at(i)) {
      if (!others.contains(key(item))) {
        groups[i].second.push_back(item);
      } else if (i == 1) {
        groups[2].second.push_back(item);
      }
    }
  }
  std::erase_if(groups, [](const auto& group) { return group.second.empty(); });
  return groups;
}

std::string to_text(const ProfileComparison& comparison) {
  std::string text = join(comparison.summary(), "\n") + "\n";
  for (const ProfileTable& each : comparison.tables()) text += to_text(each);
  for (const auto& [heading, list] : comparison.advice()) {
    text += "\n" + styled(heading, Style::bold, stdout) + "\n";
    for (const Advice& item : list) text += "  " + item.finding + "\n";
  }
  return text;
}

}  // namespace kokkosctl
