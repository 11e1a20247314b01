// From the command line to the exit code: sizes the arrays, measures each case and reports it.
#include "harness/program.hpp"

#include <Kokkos_Core.hpp>

#include <chrono>
#include <cstdint>
#include <exception>
#include <iostream>
#include <string>
#include <vector>

#include "harness/report.hpp"
#include "harness/sizing.hpp"
#include "plain/plain.hpp"

namespace bench {
namespace {

void fence() {
  Kokkos::fence();
  plain::fence();
}

double seconds() {
  static const auto start = std::chrono::steady_clock::now();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

bool sweeps(const Suite& suite, const Options& options) {
  return options.sweep && suite.arrays > 0;
}

std::uint64_t largest_array_bytes(const Suite& suite, const Options& options) {
  if (suite.arrays == 0 || options.array_bytes != 0) return options.array_bytes;
  const Memory memory =
      plain::memory({.cache_bytes = options.cache_bytes, .usable_bytes = options.memory_bytes});
  const std::uint64_t bytes = array_bytes(memory, suite.arrays, options.quick);
  if (bytes < memory.cache_bytes) {
    std::cerr << "warning: each array (" << bytes << " bytes) fits in the cache ("
              << memory.cache_bytes << " bytes), so the results may overstate the memory's speed\n";
  }
  return bytes;
}

}  // namespace

Clock wall_clock() { return {.fence = fence, .seconds = seconds}; }

bool run_suite(const Suite& suite, const Options& options, std::ostream& out) {
  const Run run{.suite = suite.name,
                .execution_space = Kokkos::DefaultExecutionSpace::name(),
                .concurrency = Kokkos::DefaultExecutionSpace().concurrency()};
  const Effort effort = options.quick ? quick_effort : full_effort;
  bool all_valid = true;
  const auto visit = [&](const Case& work) {
    for (const Measurement& measurement : measure(work, effort, wall_clock())) {
      out << to_json(run, work, measurement) << '\n' << std::flush;
      all_valid = all_valid && measurement.valid;
    }
  };
  const std::uint64_t largest = largest_array_bytes(suite, options);
  for (const auto bytes : sweeps(suite, options) ? sweep_sizes(largest) : std::vector{largest}) {
    suite.for_each_case(bytes, visit);
  }
  return all_valid;
}

int run_program(const Suite& suite, int argc, char** argv) {
  const std::string program = "bench_" + suite.name;
  try {
    const Options options = parse_options({argv + 1, argv + argc});
    if (options.help) {
      std::cout << "Usage: " << program << " [FLAGS]\n" << flags_help;
      return 0;
    }
    if (options.list) {
      std::cout << suite.results * (sweeps(suite, options) ? sweep_steps : 1) << '\n';
      return 0;
    }
    const Kokkos::ScopeGuard kokkos(argc, argv);
    return run_suite(suite, options, std::cout) ? 0 : 1;
  } catch (const UsageError& error) {
    std::cerr << program << ": " << error.what() << ". The flags are:\n" << flags_help;
    return 2;
  } catch (const std::exception& error) {
    std::cerr << program << ": " << error.what() << '\n';
    return 1;
  }
}

}  // namespace bench
