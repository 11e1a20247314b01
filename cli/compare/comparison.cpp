// The rules of pairing and judging.
#include "compare/comparison.hpp"

#include <array>
#include <cmath>
#include <functional>
#include <map>

namespace kokkosctl {
namespace {

/// Two runs of one program on a quiet machine differ by about this, however tight each one's
/// samples.
constexpr double drift = 1.03;
constexpr std::size_t fewest_samples = 3;

Change judge(const Result& first, const Result& other) {
  const double ratio = other.speed() / first.speed();
  const auto has_spread = [](const Result& result) {
    return result.seconds.samples == 0 || result.seconds.samples >= fewest_samples;  // 0: not told
  };
  const bool overlap =
      other.low_speed() <= first.high_speed() && first.low_speed() <= other.high_speed();
  if (!first.valid || !other.valid) return {other, ratio, Verdict::wrong};
  if (overlap || (ratio < drift && ratio > 1 / drift)) return {other, ratio, Verdict::same};
  if (!has_spread(first) || !has_spread(other)) return {other, ratio, Verdict::unsure};
  return {other, ratio, ratio > 1 ? Verdict::faster : Verdict::slower};
}

/// For each of `first`, its partner in `other`, or null. Results at the same scale pair first.
/// Since sizes follow the machine, so do the two headline results of a kernel, if both are left
/// over.
std::vector<const Result*> find_partners(const Results& first, const Results& other) {
  std::vector<const Result*> partners(first.size());
  const auto pair_where = [&](const std::function<bool(const Result&, const Result&)>& suits) {
    for (std::size_t i = 0; i < first.size(); ++i) {
      for (auto result = other.begin(); result != other.end() && partners[i] == nullptr; ++result) {
        const bool same_unit = (first[i].bandwidth_gbs > 0) == (result->bandwidth_gbs > 0);
        if (same_unit && same_kernel(first[i], *result) && suits(first[i], *result) &&
            !contains(partners, &*result)) {
          partners[i] = &*result;
        }
      }
    }
  };
  pair_where([&](const Result& a, const Result& b) {
    const auto agree = [&](std::uint64_t Result::* field) {
      return a.*field == b.*field || !(varies(field, a, first) || varies(field, b, other));
    };
    return a.size == b.size && agree(&Result::threads) && agree(&Result::ranks);
  });
  pair_where([&](const Result& a, const Result& b) {
    return is_headline(a, first) && is_headline(b, other);
  });
  return partners;
}

/// A kernel is named once, however many of its results are among `results`.
void add_unpaired(Comparison& comparison, const SavedReport& owner, const SavedReport& lacking,
                  const Results& results) {
  Unpaired group{"Only in " + owner.label + ", not in " + lacking.label, {}};
  for (const Result& result : results) {
    const auto is_alike = [&](const Result& other) { return same_kernel(result, other); };
    if (&*std::find_if(results.begin(), results.end(), is_alike) != &result) continue;
    const auto count = std::count_if(results.begin(), results.end(), is_alike);
    group.kernels.push_back(count == 1 ? describe(result, owner.results)
                                       : describe(result, {}) + " (" + std::to_string(count) +
                                             " results)");
  }
  if (!results.empty()) comparison.unpaired.push_back(group);
}

void add_changes(Comparison& comparison, const SavedReport& later) {
  const SavedReport& first = comparison.reports.front();
  const auto partners = find_partners(first.results, later.results);
  Results only_first;
  for (std::size_t i = 0; i < partners.size(); ++i) {
    auto& change = comparison.rows[i].changes.emplace_back();
    if (partners[i] != nullptr) {
      change = judge(first.results[i], *partners[i]);
    } else {
      only_first.push_back(first.results[i]);
    }
  }
  Results only_later;
  for (const Result& result : later.results) {
    if (!contains(partners, &result)) only_later.push_back(result);
  }
  add_unpaired(comparison, first, later, only_first);
  add_unpaired(comparison, later, first, only_later);
}

std::vector<Change> changes_of(const Comparison& comparison, std::size_t index) {
  std::vector<Change> changes;
  for (const auto& row : comparison.rows) {
    if (const auto& change = row.changes[index - 1]) changes.push_back(*change);
  }
  return changes;
}

}  // namespace

std::string name_of(Verdict verdict) {
  constexpr std::array names{"same", "faster", "slower", "unsure", "WRONG"};
  return names[static_cast<std::size_t>(verdict)];
}

std::string Comparison::summary(std::size_t index) const {
  std::map<Verdict, std::size_t> counts;
  std::size_t counted_results = 0;
  double logarithms = 0;
  for (const Change& change : changes_of(*this, index)) {
    if (change.result.variant == twin_variant) continue;  // it would dilute a change of library
    ++counts[change.verdict];
    if (change.verdict == Verdict::wrong) continue;
    ++counted_results;
    logarithms += std::log(change.ratio);
  }
  if (counted_results == 0)
    return "no valid result of the library in common with " + reports[0].label;
  Strings parts;
  for (const auto& [verdict, count] : counts) {
    parts.push_back(std::to_string(count) + " " + name_of(verdict));
  }
  return format_fixed(std::exp(logarithms / static_cast<double>(counted_results)), 2) +
         " times the speed of " + reports[0].label + " (geometric mean; " + join(parts, ", ") + ")";
}

std::vector<Strings> Comparison::facts() const {
  std::vector<Strings> table;
  for (std::size_t i = 0; i < reports.front().facts.size(); ++i) {
    Strings row{reports.front().facts[i].first};
    for (const auto& report : reports) row.push_back(report.facts[i].second);
    if (differs(row) || !row.back().empty()) table.push_back(row);
  }
  return table;
}

Strings Comparison::notes() const {
  Strings lines;
  for (const auto& report : reports) {
    for (const auto& warning : report.warnings) lines.push_back(report.label + ": " + warning);
    for (const auto& error : report.errors) lines.push_back(report.label + ": " + error);
  }
  return lines;
}

Strings Comparison::shortfalls(double ratio) const {
  Strings reasons;
  for (std::size_t index = 1; index < reports.size(); ++index) {
    const SavedReport& report = reports[index];
    const auto add = [&](const std::string& reason) {
      reasons.push_back(report.label + ": " + reason);
    };
    for (const auto& error : report.errors) add(error);
    for (const Result& result : report.results) {
      if (!result.valid) add(describe(result, report.results) + " is wrong");
    }
    auto changes = changes_of(*this, index);
    std::erase_if(changes, [](const Change& change) { return change.verdict == Verdict::wrong; });
    if (changes.empty()) add("no valid result is also in " + reports[0].label);
    for (const Change& change : changes) {
      if (change.ratio >= ratio) continue;
      add(describe(change.result, report.results) + " is at " + format_fixed(change.ratio, 3));
    }
  }
  return reasons;
}

bool differs(const Strings& fact) {
  return std::adjacent_find(fact.begin() + 1, fact.end(), std::not_equal_to()) != fact.end();
}

Comparison compare(std::vector<SavedReport> reports) {
  Comparison comparison{std::move(reports)};
  for (const Result& result : comparison.reports.front().results)
    comparison.rows.push_back({result, {}});
  for (std::size_t index = 1; index < comparison.reports.size(); ++index) {
    add_changes(comparison, comparison.reports[index]);
  }
  std::erase_if(comparison.rows, [](const ComparedRow& row) {
    const auto is_there = [](const auto& change) { return change.has_value(); };
    return !row.changes.empty() && std::none_of(row.changes.begin(), row.changes.end(), is_there);
  });
  return comparison;
}

std::string describe(const Result& result, const Results& all) {
  std::string text = result.suite + " " + result.title() + " " + result.variant;
  if (varies(&Result::size, result, all)) text += ", " + counted(result.size, "element");
  if (varies(&Result::threads, result, all)) text += ", " + counted(result.threads, "thread");
  if (varies(&Result::ranks, result, all)) text += ", " + counted(result.ranks, "rank");
  return text;
}

}  // namespace kokkosctl
