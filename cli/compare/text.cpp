// A comparison for the terminal.
#include <fmt/format.h>
#include "base/terminal.hpp"
#include "compare/comparison.hpp"
#include "report/layout.hpp"

namespace kokkosctl {
namespace {

std::string coloured(Verdict verdict) {
  std::string name = name_of(verdict);
  if (verdict == Verdict::same) return name;
  if (verdict == Verdict::unsure) return styled(name, Style::warning, stdout);
  return styled(name, verdict == Verdict::faster ? Style::good : Style::bad, stdout);
}

std::string differences(const Comparison& comparison) {
  if (comparison.reports.size() == 1) return {};
  std::vector<Strings> rows{{"differs"}};
  for (const auto& report : comparison.reports) rows[0].push_back(report.label);
  for (Strings fact : comparison.facts()) {
    std::replace(fact.begin(), fact.end(), std::string(), std::string("-"));
    if (differs(fact)) rows.push_back(fact);
  }
  if (rows.size() == 1) return "The machines and the builds are alike.\n\n";
  return format_columns(rows, std::string(rows[0].size(), 'l')) + "\n";
}

std::string result_rows(const Comparison& comparison) {
  if (comparison.rows.empty()) return {};
  const SavedReport& first = comparison.reports.front();
  std::vector<Strings> rows{{"result", first.label}};
  std::string alignment = "lr";
  for (std::size_t i = 1; i < comparison.reports.size(); ++i) {
    append(rows[0], {comparison.reports[i].label, "ratio", ""});
    alignment += "rrl";
  }
  for (const ComparedRow& row : comparison.rows) {
    const auto& [result, changes] = row;
    rows.push_back({describe(row), result->valid ? result->measure() : coloured(Verdict::wrong)});
    for (const auto& change : changes) {
      const bool has_ratio = change && change->verdict != Verdict::wrong;
      append(rows.back(), {change ? change->result->measure() : "-",
                           has_ratio ? fmt::format("{:.2f}", change->ratio) : "",
                           change ? coloured(change->verdict) : ""});
    }
  }
  return format_columns(rows, alignment);
}

}  // namespace

std::string to_text(const Comparison& comparison) {
  std::string text = differences(comparison) + result_rows(comparison);
  for (const auto& [heading, kernels] : comparison.unpaired) {
    text += fmt::format("\n{}:\n  {}\n", heading, join(kernels, "\n  "));
  }
  Strings closing = comparison.notes();
  for (std::size_t i = 1; i < comparison.reports.size(); ++i) {
    closing.push_back(comparison.reports[i].label + ": " + comparison.summary(i));
  }
  return closing.empty() ? text : fmt::format("{}\n{}\n", text, join(closing, "\n"));
}

}  // namespace kokkosctl
