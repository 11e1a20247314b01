// Pairs the results of several reports, and tells a real change from noise.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "report/saved.hpp"

namespace kokkosctl {

/// Two runs of one program on a quiet machine differ by about 3%, however tight each one's samples.
inline bool is_within_drift(double ratio) { return ratio < 1.03 && ratio > 1 / 1.03; }

enum class Verdict { same, faster, slower, unsure, wrong };

std::string name_of(Verdict verdict);

/// A later report's result, against the first report's.
struct Change {
  const Result* baseline;
  const Result* result;
  double ratio;  // of speeds: above 1 is faster
  Verdict verdict;
};

struct ComparedRow {
  const Result* first;
  std::vector<std::optional<Change>> changes;  // one for each later report
};

/// Results with no partner, under a heading such as "Only in b, not in a".
struct Unpaired {
  std::string heading;
  Strings kernels;
};

/// It points into the reports, which must outlive it.
struct Comparison {
  explicit Comparison(const std::vector<SavedReport>& compared);

  const std::vector<SavedReport>& reports;
  std::vector<ComparedRow> rows;  // those that a later report has too; all, if there is none
  std::vector<Unpaired> unpaired;

  /// "1.52 times the speed of a (geometric mean; 8 same, 12 faster)", of reports[index]. Where
  /// the plain twins moved too, it says that the machine changed.
  std::string summary(std::size_t index) const;

  /// Those of reports[index].
  std::vector<Change> changes_of(std::size_t index) const;

  /// For each fact that some report states: its subject, then each report's value.
  std::vector<Strings> facts() const;

  /// The reports' own warnings and errors, each after its report's label.
  Strings notes() const;

  /// Why the later reports do not reach `ratio` times the speed of the first; empty if they do.
  Strings shortfalls(double ratio) const;

  /// What shortfalls() cannot judge: each of the first report's kernels that a later one lacks, and
  /// a later report that has no partner for most of the first's results.
  Strings omissions() const;
};

/// Whether the values in a row of facts() differ.
bool differs(const Strings& fact);

/// "stream triad double kokkos", with the size, threads and ranks where its report has several.
std::string describe(const Result& result);

/// The same, with no number for a size that the row's results do not share.
std::string describe(const ComparedRow& row);

std::string to_text(const Comparison& comparison);

/// One page that needs no other file, and no script.
std::string to_html(const Comparison& comparison);

}  // namespace kokkosctl
