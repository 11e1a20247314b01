// From addresses to the user's source lines.
#pragma once

#include "check/records.hpp"

namespace kokkosctl {

/// Gives each place its line. Headers of the system and of the library in `prefix` do not count.
void find_source_lines(std::vector<CheckRecord>& records, const fs::path& project,
                       const fs::path& prefix);

}  // namespace kokkosctl
