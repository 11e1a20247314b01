// Looks for a result's relatives.
#include "report/result.hpp"

#include <tuple>

#include "base/text.hpp"

namespace kokkosctl {
namespace {

auto case_of(const Result& result) { return std::tie(result.suite, result.name, result.precision); }
auto scale_of(const Result& result) { return std::tie(result.ranks, result.threads, result.size); }

}  // namespace

std::string Result::title() const { return precision == "none" ? name : name + " " + precision; }

std::string Result::measure() const {
  if (bandwidth_gbs <= 0) return format_seconds(seconds.median);
  return format_fixed(bandwidth_gbs, bandwidth_gbs < 1 ? 3 : 1) + " GB/s";
}

bool same_kernel(const Result& a, const Result& b) {
  return case_of(a) == case_of(b) && a.variant == b.variant;
}

bool is_headline(const Result& result, const Results& all) {
  return std::none_of(all.begin(), all.end(), [&](const Result& other) {
    return same_kernel(other, result) && scale_of(other) > scale_of(result);
  });
}

bool varies(std::uint64_t Result::* field, const Result& result, const Results& all) {
  return std::any_of(all.begin(), all.end(), [&](const Result& other) {
    return other.*field != result.*field && same_kernel(other, result);
  });
}

std::optional<double> share_of_twin(const Result& result, const Results& all) {
  if (result.variant == twin_variant || !result.valid) return std::nullopt;
  for (const auto& twin : all) {
    if (twin.variant == twin_variant && twin.valid && scale_of(twin) == scale_of(result) &&
        case_of(twin) == case_of(result)) {
      return result.speed() / twin.speed();
    }
  }
  return std::nullopt;
}

}  // namespace kokkosctl
