// A run's figures in words and cells, for the terminal and the page alike.
#pragma once

#include <string>
#include <vector>

#include "report/profiled_run.hpp"

namespace kokkosctl {

/// Numbers lead each row. Its detail and its name come last.
struct ProfileTable {
  std::string title;
  Strings headings;
  std::vector<Strings> rows{};
  std::size_t left_out = 0;
  std::string note{};  // a line that explains a column
};

inline constexpr std::size_t most_table_rows = 20;

/// The time, the back end and the launch overhead, each in a line if it is known.
Strings summary_of(const ProfiledRun& run);

/// "OpenMP, 8 threads"; empty if the profile does not say.
std::string describe(const Platform& platform);

std::vector<ProfileTable> tables_of(const ProfiledRun& run);

/// With a blank line before it. Empty if it has no rows.
std::string to_text(const ProfileTable& table);

}  // namespace kokkosctl
