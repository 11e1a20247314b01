// The results of `kokkosctl bench`, as a table and as a JSON report.
#pragma once

#include <string>

#include "base/process.hpp"
#include "report/detection.hpp"
#include "report/result.hpp"
#include "store/benchmarks.hpp"

namespace kokkosctl {

struct Report {
  Detection machine;
  Installation kokkos;
  bool external = false;  // the Kokkos of --kokkos-root
  std::string compiler;
  std::string gpu_compiler;
  std::string started;  // UTC, ISO 8601
  Strings arguments;    // of the benchmark programs
  Variables environment;
  Results results{};
  Strings errors{};  // of suites that did not run to their end
};

/// Each row has its speed as a share of its plain twin's.
std::string to_table(const Results& results);

/// Follows share/schemas/report.json.
std::string to_json(const Report& report);

}  // namespace kokkosctl
