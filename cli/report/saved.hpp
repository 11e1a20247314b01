// A benchmark report as it is read back from a file, whichever kokkosctl wrote it.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "base/files.hpp"
#include "report/result.hpp"

namespace kokkosctl {

// In one comparison, whose table has a cell for each result and report.
inline constexpr std::size_t most_reports = 32;
inline constexpr std::size_t most_results = 100'000;

/// The machine, the build and the run, in words: {"back end", "cuda"}. Every report has the same
/// subjects in the same order, with an empty value for what it does not say.
using Facts = std::vector<std::pair<std::string, std::string>>;

struct SavedReport {
  std::string label;
  std::string backend;
  Facts facts;
  Results results;  // with their standing
  Strings warnings;
  Strings errors;
};

/// The report in `text`, or each of a list of them, labelled with its back end. Throws UsageError,
/// naming `file` and the place in it, for anything else.
std::vector<SavedReport> parse_reports(const std::string& text, const fs::path& file);

/// The bandwidth of the library's triad at its largest size, on one rank of this back end.
/// `threads` is 0 for any number. Returns 0 if no report has it.
double stream_triad_gbs(const std::vector<SavedReport>& reports, const std::string& backend,
                        std::uint64_t threads);

/// A row for each result of each report, for a spreadsheet.
std::string to_csv(const std::vector<SavedReport>& reports);

}  // namespace kokkosctl
