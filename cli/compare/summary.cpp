// A comparison's headline. The plain twins use no library, so when they move, something else did.
#include <fmt/format.h>

#include <cmath>
#include <map>

#include "compare/comparison.hpp"

namespace kokkosctl {
namespace {

class GeometricMean {
 public:
  void add(double ratio) {
    logarithms_ += std::log(ratio);
    ++count_;
  }

  bool empty() const { return count_ == 0; }
  double value() const { return std::exp(logarithms_ / count_); }

 private:
  double logarithms_ = 0;
  double count_ = 0;
};

/// Of one later report, against the first.
struct Movement {
  GeometricMean library;
  GeometricMean twins;
  GeometricMean over_twins;  // of the library's results that have a twin in both reports
  std::map<Verdict, std::size_t> verdicts;  // of the library's results
  bool has_sweep = false;
  bool a_twin_changed = false;  // by more than its noise

  void add(const Change& change) {
    const bool is_twin = change.result->variant == twin_variant;
    if (!is_twin) ++verdicts[change.verdict];
    if (change.verdict == Verdict::wrong) return;
    (is_twin ? twins : library).add(change.ratio);
    a_twin_changed |= is_twin && change.verdict != Verdict::same;
    has_sweep |= !is_twin && change.result->standing.sizes_vary;
    const auto before = change.baseline->standing.share_of_twin;
    const auto after = change.result->standing.share_of_twin;
    if (before && after) over_twins.add(*after / *before);
  }

  /// "geometric mean; 8 same, 12 faster"
  std::string details() const {
    Strings parts;
    for (const auto& [verdict, count] : verdicts) {
      parts.push_back(fmt::format("{} {}", count, name_of(verdict)));
    }
    return fmt::format("geometric mean{}; {}", has_sweep ? " over all sizes" : "",
                       join(parts, ", "));
  }
};

/// Twins also follow the compiler and the number of threads.
const char* cause_of_moved_twins(const Comparison& comparison, std::size_t index) {
  Strings changed;
  for (const Strings& fact : comparison.facts()) {
    if (fact[1] != fact[1 + index]) changed.push_back(fact.front());
  }
  for (const char* hardware : {"CPU", "GPU", "cores"}) {
    if (contains(changed, hardware)) return "the machine";
  }
  for (const char* setting :
       {"compiler", "GPU compiler", "build variables", "threads", "ranks", "environment"}) {
    if (contains(changed, setting)) return "the settings or the machine";
  }
  return "the machine";
}

}  // namespace

std::string Comparison::summary(std::size_t index) const {
  Movement moved;
  for (const Change& change : changes_of(index)) moved.add(change);
  const std::string& baseline = reports.front().label;
  if (moved.library.empty()) return "no valid result of the library in common with " + baseline;

  std::string speed = fmt::format("{:.2f} times the speed of {} ({})", moved.library.value(),
                                  baseline, moved.details());
  if (!moved.a_twin_changed || is_within_drift(moved.twins.value())) return speed;
  if (reports[index].backend != reports.front().backend) {
    return fmt::format("{}. The back end or the machine changed: the plain twins' ratio is {:.2f}",
                       speed, moved.twins.value());
  }
  const double gain = moved.over_twins.empty() ? moved.library.value() / moved.twins.value()
                                               : moved.over_twins.value();
  return fmt::format(
      "{} changed: the plain twins' ratio to {} is {:.2f}, and the library's {:.2f} ({}). Against "
      "its twins, the library {}",
      cause_of_moved_twins(*this, index), baseline, moved.twins.value(), moved.library.value(),
      moved.details(),
      is_within_drift(gain) ? "is the same" : fmt::format("is {:.2f} times as fast", gain));
}

}  // namespace kokkosctl
