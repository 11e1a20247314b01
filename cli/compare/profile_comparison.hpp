// Two profiles side by side: what took how long in each, and which advice was followed.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "report/advice.hpp"
#include "report/profile_tables.hpp"

namespace kokkosctl {

/// The same kernel, region, fence, copy or View in both runs. It is null in one that lacks it.
using PairedTotals = std::array<const Total*, 2>;

struct ProfileComparison {
  std::array<std::string, 2> labels;
  std::array<ProfiledRun, 2> runs;  // the baseline first

  /// Of the second run, over the baseline's: above 1 is faster.
  double speed() const;

  /// A line for each run, and one for the ratio.
  Strings summary() const;

  /// With the longest time in either run first.
  std::vector<PairedTotals> paired(Totals ProfiledRun::* totals) const;

  std::vector<ProfileTable> tables() const;

  /// The advice for each run that the other lacks, then that for both, each under a heading.
  std::vector<std::pair<std::string, std::vector<Advice>>> advice() const;
};

std::string to_text(const ProfileComparison& comparison);

/// One page that needs no other file, and no script.
std::string to_html(const ProfileComparison& comparison);

}  // namespace kokkosctl
