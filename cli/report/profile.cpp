// A run's profile for the terminal.
#include "report/profile.hpp"

#include <fmt/format.h>

#include "base/terminal.hpp"
#include "report/advice.hpp"
#include "report/profile_tables.hpp"

namespace kokkosctl {
namespace {

/// It comes last, where it is still on the screen.
std::string advice_text(const ProfiledRun& run) {
  const std::vector<Advice> list = advise(run);
  if (list.empty()) return run.has_evidence ? "\nNo advice.\n" : "";
  std::string text = "\n" + styled("Advice, by the time at stake", Style::bold, stdout) + "\n";
  const std::size_t shown = std::min(list.size(), most_table_rows);
  for (std::size_t i = 0; i < shown; ++i) {
    text += fmt::format("{:>2}. {} ({}): {}\n    {}\n", i + 1, format_seconds(list[i].seconds),
                        run.share_of(list[i].seconds), list[i].finding, list[i].fix);
  }
  if (shown == list.size()) return text;
  return text + fmt::format("and {} more, which --output keeps\n", list.size() - shown);
}

}  // namespace

std::string to_tables(const std::vector<Profile>& profiles) {
  const ProfiledRun run(profiles);
  std::string text = "\n" + join(summary_of(run), "\n") + "\n";
  for (const ProfileTable& each : tables_of(run)) text += to_text(each);
  return text + advice_text(run);
}

}  // namespace kokkosctl
