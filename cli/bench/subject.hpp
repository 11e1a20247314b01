// What `kokkosctl bench` measures: a Kokkos on one back end, with the benchmarks built against it.
#pragma once

#include <vector>

#include "bench/plan.hpp"
#include "report/benchmark.hpp"

namespace kokkosctl {

struct Subject {
  Configuration configuration;
  Plan plan;  // ready to run
  Installation kokkos{};
};

/// One for each back end in `options`. Bad options are refused before anything is built.
std::vector<Subject> prepare_subjects(const Store& store, const BenchOptions& options,
                                      const Strings& suites);

/// A report with no results yet: the machine, the build, and how to repeat the run.
Report start_report(const Subject& subject, const BenchOptions& options, const Strings& suites);

}  // namespace kokkosctl
