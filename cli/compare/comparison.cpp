// The rules of pairing and judging.
#include "compare/comparison.hpp"

#include <fmt/format.h>

#include <array>
#include <functional>
#include <map>
#include <set>

namespace kokkosctl {
namespace {

Verdict verdict_on(const Result& first, const Result& other, double ratio) {
  const bool overlap =
      other.low_speed() <= first.high_speed() && first.low_speed() <= other.high_speed();
  if (!first.valid || !other.valid) return Verdict::wrong;
  if (overlap || is_within_drift(ratio)) return Verdict::same;
  if (!first.spread() || !other.spread()) return Verdict::unsure;
  return ratio > 1 ? Verdict::faster : Verdict::slower;
}

Change judge(const Result& first, const Result& other) {
  const double ratio = other.speed() / first.speed();
  return {&first, &other, ratio, verdict_on(first, other, ratio)};
}

using Partners = std::map<const Result*, const Result*>;

/// Pairs the results of one kernel. Those at the same scale pair first. Since sizes follow the
/// machine, so do the two headline results, if both are left over.
void pair_up(const Relatives& first, const Relatives& other, Partners& partners) {
  if (other.empty()) return;
  const Standing& ours = first.front()->standing;
  const Standing& theirs = other.front()->standing;
  const auto key_of = [&](const Result* result) {
    return std::array<std::uint64_t, 4>{
        result->bandwidth_gbs > 0 ? 1U : 0U, result->size,
        ours.threads_vary || theirs.threads_vary ? result->threads : 0,
        ours.ranks_vary || theirs.ranks_vary ? result->ranks : 0};
  };
  std::multimap<std::array<std::uint64_t, 4>, const Result*> waiting;
  for (const Result* result : other) waiting.emplace(key_of(result), result);

  const Result* lone_headline = nullptr;
  for (const Result* result : first) {
    const auto match = waiting.lower_bound(key_of(result));
    if (match != waiting.end() && match->first == key_of(result)) {
      partners[result] = waiting.extract(match).mapped();
    } else if (result->standing.is_headline) {
      lone_headline = result;
    }
  }
  if (lone_headline == nullptr) return;
  for (const auto& [key, result] : waiting) {
    const bool same_unit = key.front() == key_of(lone_headline).front();
    if (result->standing.is_headline && same_unit) partners[lone_headline] = result;
  }
}

std::string kernel_in_words(const Result& result) {
  return fmt::format("{} {} {}", result.suite, result.title(), result.variant);
}

std::string with_scale(const Result& result, const std::string& size) {
  std::string text = kernel_in_words(result);
  if (result.standing.sizes_vary) text += ", " + size;
  if (result.standing.threads_vary) text += ", " + counted(result.threads, "thread");
  if (result.standing.ranks_vary) text += ", " + counted(result.ranks, "rank");
  return text;
}

/// A kernel is named once, however many of its results are among `results`.
Unpaired list_unpaired(const std::string& owner, const std::string& lacking,
                       const Relatives& results) {
  Groups<Relatives> kernels;
  for (const Result* result : results) kernels[result->kernel()].push_back(result);
  Unpaired group{fmt::format("Only in {}, not in {}", owner, lacking), {}};
  for (const auto& [kernel, alike] : kernels) {
    group.kernels.push_back(alike.size() == 1
                                ? describe(*alike.front())
                                : fmt::format("{} ({})", kernel_in_words(*alike.front()),
                                              counted(alike.size(), "result")));
  }
  return group;
}

/// Adds a change to each row, and returns the results of `later` that have no partner.
Relatives add_changes(std::vector<ComparedRow>& rows, const Groups<Relatives>& first,
                      const Results& later) {
  Groups<Relatives> others = by_kernel(later);
  Partners partners;
  for (const auto& [kernel, relatives] : first) pair_up(relatives, others[kernel], partners);

  std::set<const Result*> paired;
  for (ComparedRow& row : rows) {
    auto& change = row.changes.emplace_back();
    if (const auto partner = partners.find(row.first); partner != partners.end()) {
      change = judge(*row.first, *partner->second);
      paired.insert(partner->second);
    }
  }
  Relatives left_over;
  for (const Result& result : later) {
    if (!paired.contains(&result)) left_over.push_back(&result);
  }
  return left_over;
}

/// The first report's results, grouped by the later reports that lack them.
std::vector<Unpaired> only_in_first(const Comparison& comparison) {
  Groups<Relatives> by_lacking;
  for (const auto& [result, changes] : comparison.rows) {
    Strings lacking;
    for (std::size_t i = 0; i < changes.size(); ++i) {
      if (!changes[i]) lacking.push_back(comparison.reports[i + 1].label);
    }
    if (!lacking.empty()) by_lacking[join(lacking, " or ")].push_back(result);
  }
  std::vector<Unpaired> groups;
  for (const auto& [lacking, results] : by_lacking) {
    groups.push_back(list_unpaired(comparison.reports.front().label, lacking, results));
  }
  return groups;
}

}  // namespace

std::string name_of(Verdict verdict) {
  constexpr std::array names{"same", "faster", "slower", "unsure", "WRONG"};
  return names[static_cast<std::size_t>(verdict)];
}

Comparison::Comparison(const std::vector<SavedReport>& compared) : reports(compared) {
  const Groups<Relatives> first = by_kernel(reports.front().results);
  for (const auto& [kernel, relatives] : first) {
    for (const Result* result : relatives) rows.push_back({result, {}});
  }
  std::vector<Unpaired> only_in_later;
  for (auto later = reports.begin() + 1; later != reports.end(); ++later) {
    const Relatives left_over = add_changes(rows, first, later->results);
    if (left_over.empty()) continue;
    only_in_later.push_back(list_unpaired(later->label, reports.front().label, left_over));
  }
  unpaired = only_in_first(*this);
  append(unpaired, only_in_later);
  std::erase_if(rows, [](const ComparedRow& row) {
    const auto is_there = [](const auto& change) { return change.has_value(); };
    return !row.changes.empty() && std::none_of(row.changes.begin(), row.changes.end(), is_there);
  });
}

std::vector<Change> Comparison::changes_of(std::size_t index) const {
  std::vector<Change> changes;
  for (const auto& row : rows) {
    if (const auto& change = row.changes[index - 1]) changes.push_back(*change);
  }
  return changes;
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
      if (!result.valid) add(describe(result) + " is wrong");
    }
    auto changes = changes_of(index);
    std::erase_if(changes, [](const Change& change) { return change.verdict == Verdict::wrong; });
    if (changes.empty()) add("no valid result is also in " + reports[0].label);
    for (const Change& change : changes) {
      if (change.ratio >= ratio) continue;
      add(fmt::format("{} is at {:.3f}", describe(*change.result), change.ratio));
    }
  }
  return reasons;
}

Strings Comparison::omissions() const {
  const SavedReport& first = reports.front();
  const Groups<Relatives> kernels = by_kernel(first.results);
  Strings reasons;
  for (std::size_t index = 1; index < reports.size(); ++index) {
    const std::string& label = reports[index].label;
    std::set<std::string> paired;
    std::size_t judged = 0;
    for (const Change& change : changes_of(index)) {
      paired.insert(change.baseline->kernel());
      if (change.baseline->valid) ++judged;
    }
    for (const auto& [kernel, results] : kernels) {
      if (paired.contains(kernel) || results.front()->variant == twin_variant) continue;
      reasons.push_back(fmt::format("{}: {} is missing", label, kernel_in_words(*results.front())));
    }
    if (2 * judged >= first.results.size()) continue;
    reasons.push_back(fmt::format("{}: only {} of the {} in {} can be compared", label, judged,
                                  counted(first.results.size(), "result"), first.label));
  }
  return reasons;
}

bool differs(const Strings& fact) {
  return std::adjacent_find(fact.begin() + 1, fact.end(), std::not_equal_to()) != fact.end();
}

std::string describe(const Result& result) {
  return with_scale(result, counted(result.size, "element"));
}

std::string describe(const ComparedRow& row) {
  const auto has_other_size = [&](const std::optional<Change>& change) {
    return change && change->result->size != row.first->size;
  };
  return std::any_of(row.changes.begin(), row.changes.end(), has_other_size)
             ? with_scale(*row.first, "largest size")
             : describe(*row.first);
}

}  // namespace kokkosctl
