// The results of `kokkosctl bench`, as a table and as a JSON report.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "base/process.hpp"
#include "harness/statistics.hpp"
#include "report/detection.hpp"
#include "store/benchmarks.hpp"

namespace kokkosctl {

struct Result {
  std::string suite{};
  std::string name{};
  std::string variant{};  // "plain" for the twin that uses no library
  std::string precision{};
  std::uint64_t size = 0;
  bench::Summary seconds{};
  double bandwidth_gbs = 0;  // 0 where only the time matters
  std::uint64_t peak_memory_bytes = 0;
  bool valid = false;
  std::string json{};  // as a benchmark program printed it, with the keys that we do not know

  /// The bandwidth if there is one, which does not depend on the size; else calls in a second.
  double speed() const;
};

struct Report {
  Detection machine;
  Installation kokkos;
  bool external = false;  // the Kokkos of --kokkos-root
  std::string compiler;
  std::string gpu_compiler;
  std::string started;  // UTC, ISO 8601
  Strings arguments;    // of the benchmark programs
  Variables environment;
  std::vector<Result> results{};
  Strings errors{};  // of suites that did not run to their end
};

/// Reads one line of a benchmark's output. Throws Error if it is no result.
Result parse_result(const std::string& line);

/// Each row has its speed as a share of its plain twin's.
std::string to_table(const std::vector<Result>& results);

/// Follows share/schemas/report.json.
std::string to_json(const Report& report);

}  // namespace kokkosctl
