// A benchmark report as it is read back from a file, whichever kokkosctl wrote it.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "base/files.hpp"
#include "report/result.hpp"

namespace kokkosctl {

struct SavedReport {
  std::string label;
  /// The machine, the build and the run, in words: {"back end", "cuda"}. Every report has the same
  /// subjects in the same order, with an empty value for what it does not say.
  std::vector<std::pair<std::string, std::string>> facts;
  Results results;
  Strings warnings;
  Strings errors;
};

/// The report in `text`, or each of a list of them. Throws UsageError, naming `file`, for anything
/// else.
std::vector<SavedReport> parse_reports(const std::string& text, const fs::path& file);

}  // namespace kokkosctl
