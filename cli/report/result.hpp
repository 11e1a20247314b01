// One measurement of a benchmark, and how it relates to the others in its report.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "harness/statistics.hpp"

namespace kokkosctl {

/// The variant that does a case's work with no library.
inline constexpr std::string_view twin_variant = "plain";

struct Result {
  std::string suite{};
  std::string name{};
  std::string variant{};
  std::string precision{};
  std::uint64_t size = 0;     // of each array, on each rank
  std::uint64_t threads = 0;  // the execution space's concurrency; 0 if unknown
  std::uint64_t ranks = 1;
  bench::Summary seconds{};
  double bandwidth_gbs = 0;  // 0 where only the time matters
  std::uint64_t peak_memory_bytes = 0;
  bool valid = false;
  std::string json{};  // as a benchmark program printed it, with the keys that we do not know

  /// The bandwidth if there is one, which does not depend on the size; else calls in a second.
  double speed() const { return bandwidth_gbs > 0 ? bandwidth_gbs : 1 / seconds.median; }

  /// The speeds between which the middle half of the samples lie.
  double low_speed() const { return speed() * seconds.median / seconds.upper_quartile; }
  double high_speed() const { return speed() * seconds.median / seconds.lower_quartile; }

  std::string title() const;    // "triad double"
  std::string measure() const;  // "74.2 GB/s", or "1.20 us" where only the time matters
};

using Results = std::vector<Result>;

/// Reads one line of a benchmark's output. Throws Error if it is no result.
Result parse_result(const std::string& line);

/// Whether two results time the same code, at whatever size and on however many threads and ranks.
bool same_kernel(const Result& a, const Result& b);

/// Of the results of its kernel, whether this one has the most ranks, threads and elements.
bool is_headline(const Result& result, const Results& all);

/// Whether `field` differs among the results of this one's kernel, as the size does in a sweep.
bool varies(std::uint64_t Result::* field, const Result& result, const Results& all);

/// Its speed over its twin's. Nothing if it has none, or if either is wrong.
std::optional<double> share_of_twin(const Result& result, const Results& all);

}  // namespace kokkosctl
