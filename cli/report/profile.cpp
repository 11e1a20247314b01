// Merges the processes' rows, and lays out the largest.
#include "report/profile.hpp"

#include <fmt/format.h>

#include <functional>
#include <map>
#include <tuple>

#include "base/terminal.hpp"
#include "report/layout.hpp"

namespace kokkosctl {
namespace {

constexpr std::size_t most_rows = 20;
constexpr std::size_t longest_shown = 100;  // a kernel with no label is named after its C++ type

struct Total {
  ProfileRow sum;
  double most_seconds = 0;  // in one process
  std::uint64_t most_bytes = 0;
};

using Totals = std::vector<Total>;

/// The longest first; where there are no times, the largest.
Totals merge(const std::vector<Profile>& profiles, ProfileRows Profile::* rows) {
  std::map<Strings, Total> by_name;
  for (const auto& profile : profiles) {
    for (const auto& row : profile.*rows) {
      Total& total = by_name[{row.name, row.detail}];
      total.sum = {row.name, row.detail, total.sum.count + row.count,
                   total.sum.seconds + row.seconds, total.sum.bytes + row.bytes};
      total.most_seconds = std::max(total.most_seconds, row.seconds);
      total.most_bytes = std::max(total.most_bytes, row.bytes);
    }
  }
  Totals totals;
  for (const auto& entry : by_name) totals.push_back(entry.second);
  std::sort(totals.begin(), totals.end(), [](const Total& a, const Total& b) {
    return std::tie(b.sum.seconds, b.most_bytes, a.sum.name, a.sum.detail) <
           std::tie(a.sum.seconds, a.most_bytes, b.sum.name, b.sum.detail);
  });
  return totals;
}

std::string share_of(double part, double whole) {
  constexpr double tick = 1e-9;  // of the tool's clock; a division by less could overflow
  return format_percent(whole >= tick ? part / whole : 0);
}

/// Which processes the figures are of. A rank on a node that does not share the folder leaves none.
std::string coverage(const std::vector<Profile>& profiles) {
  const std::uint64_t ranks = profiles.front().ranks;
  if (profiles.size() < ranks)
    return fmt::format(", in only {} of {} ranks", profiles.size(), ranks);
  return profiles.size() > 1 ? fmt::format(", summed over {} processes", profiles.size()) : "";
}

/// Numbers lead each row. Then come its detail and its name, under the last two headings.
std::string table(const Strings& headings, const Totals& totals,
                  const std::function<Strings(const Total&)>& numbers) {
  if (totals.empty()) return {};
  std::vector<Strings> rows{{}};
  for (const auto& heading : headings) rows[0].push_back(styled(heading, Style::bold, stdout));
  const std::size_t shown = std::min(totals.size(), most_rows);
  for (std::size_t i = 0; i < shown; ++i) {
    rows.push_back(numbers(totals[i]));
    append(rows.back(), {shortened(totals[i].sum.detail, longest_shown),
                         shortened(totals[i].sum.name, longest_shown)});
  }
  std::string text = "\n" + format_table(rows, std::string(headings.size() - 2, 'r') + "ll");
  if (shown < totals.size()) {
    text += fmt::format("and {} more, which --output keeps\n", totals.size() - shown);
  }
  return text;
}

}  // namespace

std::string to_tables(const std::vector<Profile>& profiles) {
  double seconds = 0;
  for (const auto& profile : profiles) seconds += profile.seconds;
  const Totals kernels = merge(profiles, &Profile::kernels);
  double in_kernels = 0;
  for (const auto& kernel : kernels) in_kernels += kernel.sum.seconds;
  const bool several = profiles.size() > 1;

  const auto times = [&](const Total& total) {
    const ProfileRow& sum = total.sum;
    return Strings{format_seconds(sum.seconds), share_of(sum.seconds, seconds),
                   several ? format_seconds(total.most_seconds) : "", std::to_string(sum.count),
                   format_seconds(sum.seconds / static_cast<double>(sum.count))};
  };
  const auto traffic = [](const Total& total) {
    return Strings{format_seconds(total.sum.seconds), std::to_string(total.sum.count),
                   format_bytes(total.sum.bytes)};
  };
  const auto memory = [](const Total& total) {
    return Strings{format_bytes(total.most_bytes), std::to_string(total.sum.count)};
  };
  return fmt::format("\n{} from initialize to finalize{}, {} of it in kernels\n",
                     format_seconds(seconds), coverage(profiles), share_of(in_kernels, seconds)) +
         table({"time", "share", "slowest", "calls", "mean", "kind", "kernel"}, kernels, times) +
         table({"time", "share", "slowest", "calls", "mean", "", "region"},
               merge(profiles, &Profile::regions), times) +
         table({"time", "calls", "bytes", "", "deep_copy"}, merge(profiles, &Profile::copies),
               traffic) +
         table({"peak", "allocations", "", "space"}, merge(profiles, &Profile::spaces), memory) +
         table({"peak", "allocations", "space", "View"}, merge(profiles, &Profile::views), memory);
}

}  // namespace kokkosctl
