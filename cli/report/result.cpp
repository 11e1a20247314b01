// Looks for a result's relatives.
#include "report/result.hpp"

#include <array>

#include "base/text.hpp"

namespace kokkosctl {
namespace {

constexpr std::size_t fewest_samples = 3;

using Scale = std::array<std::uint64_t, 3>;

Scale scale_of(const Result& result) { return {result.ranks, result.threads, result.size}; }

/// What the results of one kernel have to be measured against.
struct Family {
  Standing shared;
  const Result* headline = nullptr;
  std::map<Scale, const Result*> valid;
  std::map<std::uint64_t, const Result*> narrowest;  // by size: the valid run on the fewest ranks

  void add(const Result& result) {
    if (headline == nullptr) headline = &result;
    shared.sizes_vary |= result.size != headline->size;
    shared.threads_vary |= result.threads != headline->threads;
    shared.ranks_vary |= result.ranks != headline->ranks;
    if (scale_of(result) > scale_of(*headline)) headline = &result;
    if (!result.valid) return;
    valid.emplace(scale_of(result), &result);
    const Result*& base = narrowest[result.size];
    if (base == nullptr || scale_of(result) < scale_of(*base)) base = &result;
  }
};

double thread_seconds(const Result& result) {
  return result.seconds.median * static_cast<double>(std::max<std::uint64_t>(result.threads, 1));
}

}  // namespace

std::optional<double> Result::spread() const {
  if (seconds.samples != 0 && seconds.samples < fewest_samples) return std::nullopt;  // 0: not told
  return (seconds.upper_quartile - seconds.lower_quartile) / seconds.median;
}

// No name holds a control character, so these cannot be mistaken for each other.
std::string Result::kernel() const {
  return suite + '\n' + name + '\n' + precision + '\n' + variant;
}

std::string Result::twin_kernel() const {
  std::string key = kernel();
  return key.replace(key.size() - variant.size(), variant.size(), twin_variant);
}

std::string Result::title() const { return precision == "none" ? name : name + " " + precision; }

std::string Result::measure() const {
  if (bandwidth_gbs <= 0) return format_seconds(seconds.median);
  return format_bandwidth(bandwidth_gbs) + " GB/s";
}

Groups<Relatives> by_kernel(const Results& results) {
  Groups<Relatives> groups;
  for (const Result& result : results) groups[result.kernel()].push_back(&result);
  return groups;
}

void relate(Results& results) {
  std::map<std::string, Family> families;
  for (const Result& result : results) families[result.kernel()].add(result);
  for (Result& result : results) {
    const Family& family = families[result.kernel()];
    Standing& standing = result.standing = family.shared;
    standing.is_headline = &result == family.headline;
    if (!result.valid) continue;
    if (standing.threads_vary || standing.ranks_vary) {
      standing.efficiency =
          thread_seconds(*family.narrowest.at(result.size)) / thread_seconds(result);
    }
    const auto twins = families.find(result.twin_kernel());
    if (result.variant == twin_variant || twins == families.end()) continue;
    if (const auto twin = twins->second.valid.find(scale_of(result));
        twin != twins->second.valid.end()) {
      standing.share_of_twin = result.speed() / twin->second->speed();
    }
  }
}

}  // namespace kokkosctl
