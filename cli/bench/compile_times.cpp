// Times builds through CMake, since only a Kokkos's own package knows how its programs are
// compiled.
#include "bench/compile_times.hpp"

#include <chrono>

#include "base/resources.hpp"
#include "bench/suites.hpp"
#include "harness/statistics.hpp"
#include "toolchain/cmake.hpp"

namespace kokkosctl {
namespace {

constexpr int full_samples = 3;

struct Cost {
  double seconds;
  std::uint64_t peak_bytes;
};

Cost compile_afresh(CMakeBuild& cmake, const std::string& program) {
  cmake.build(1, {"clean"});
  const auto start = std::chrono::steady_clock::now();
  const ExitStatus status = cmake.build(1, {program + "-objects"});
  const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start;
  return {elapsed.count(), status.peak_bytes};
}

}  // namespace

void time_compiles(const Store& store, const Configuration& configuration, bool quick,
                   Report& report) {
  const fs::path sources = resource("benchmarks") / "compile";
  const TemporaryPath folder(fs::temp_directory_path(), "kokkosctl-compile-");
  CMakeBuild cmake("the compile suite", folder.path(), store.root() / "compile.log");
  // With a compiler cache, this would time the cache and not the compiler.
  cmake.set_environment({{"CCACHE_DISABLE", "1"}, {"CMAKE_CXX_COMPILER_LAUNCHER", ""}});
  cmake.configure(sources, benchmark_options(report.kokkos, configuration));

  for (const auto& line : split(read_file(folder.path() / "cases.txt"), '\n')) {
    const Strings words = split(line, ' ');
    const std::string program = join(words, "-");
    Result result{.suite = std::string(compile_suite),
                  .name = words.at(0),
                  .variant = words.at(1),
                  .precision = "none",
                  .size = 1};
    std::vector<double> samples;
    for (int sample = 0; sample < (quick ? 1 : full_samples); ++sample) {
      const Cost cost = compile_afresh(cmake, program);
      samples.push_back(cost.seconds);
      result.peak_memory_bytes = std::max(result.peak_memory_bytes, cost.peak_bytes);
    }
    result.seconds = bench::summarise(samples);

    cmake.build(1, {program});
    result.valid = run({{folder.path() / program}, report.environment}, {print_note}).succeeded();
    report.results.push_back(result);
  }
}

}  // namespace kokkosctl
