// Reads processor times from /proc. The load average would still show our own build of the
// benchmarks.
#include "bench/conditions.hpp"
#include <fmt/format.h>

#include <sched.h>
#include <sys/resource.h>

#include <thread>

#include "hardware/allowance.hpp"

namespace kokkosctl {
namespace {

/// Linux counts processor time in hundredths of a second, so a shorter interval is too coarse.
constexpr std::chrono::milliseconds shortest_watch{200};

// Threads get equal shares of a loop, so one that loses half of its processor slows the whole run.
// On a large machine the system's own services use more than that, so a share of it is allowed.
constexpr double tolerated_processors = 0.5;
constexpr double tolerated_share = 0.02;

constexpr double widest_quiet_spread = 0.1;
constexpr std::size_t fewest_noisy_results = 3;

/// From "cpu3 user nice system idle iowait irq softirq steal", in ticks.
double busy_seconds(const Strings& words) {
  std::uint64_t ticks = 0;
  for (const std::size_t column : {1, 2, 3, 6, 7, 8}) {
    if (column < words.size()) ticks += leading_number(words[column]).value_or(0);
  }
  return static_cast<double>(ticks) / static_cast<double>(sysconf(_SC_CLK_TCK));
}

double processor_seconds(int who) {
  rusage usage{};
  getrusage(who, &usage);
  return static_cast<double>(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
         static_cast<double>(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6;
}

bool pins_threads(const Variables& variables, Backend backend) {
  if (backend == Backend::hpx) {
    const auto options = variables.find("HPX_COMMANDLINE_OPTIONS");
    if (options == variables.end()) return false;
    const auto has = [&](const char* flag) {
      return options->second.find(flag) != std::string::npos;
    };
    return has("--hpx:bind") && !has("--hpx:bind=none");
  }
  const auto binding = variables.find("OMP_PROC_BIND");
  if (binding != variables.end()) return lower(trim(binding->second)) != "false";
  return variables.contains("OMP_PLACES") || variables.contains("GOMP_CPU_AFFINITY") ||
         variables.contains("KMP_AFFINITY");
}

}  // namespace

Usage read_usage(const fs::path& root) {
  Usage usage{.when = std::chrono::steady_clock::now(),
              .by_us = processor_seconds(RUSAGE_SELF) + processor_seconds(RUSAGE_CHILDREN)};
  cpu_set_t mask;
  const bool has_mask = sched_getaffinity(0, sizeof mask, &mask) == 0;
  for (const auto& line : split(read_file_or_nothing(root / "proc/stat"), '\n')) {
    if (!line.starts_with("cpu")) continue;
    const auto processor = leading_number(line.substr(3));
    if (processor && (!has_mask || CPU_ISSET(*processor, &mask))) {
      usage.by_all += busy_seconds(split(line, ' '));
    }
  }
  return usage;
}

std::optional<std::string> busy_warning(const Usage& before, const Usage& after, unsigned threads) {
  const std::chrono::duration<double> elapsed = after.when - before.when;
  if (elapsed < shortest_watch) return std::nullopt;
  const double others =
      (after.by_all - before.by_all - (after.by_us - before.by_us)) / elapsed.count();
  if (others < std::max(tolerated_processors, tolerated_share * threads)) return std::nullopt;
  return fmt::format(
      "the machine is busy: other programs kept {:.1f} processors at work, so results may be low",
      others);
}

std::optional<std::string> busy_warning_now() {
  const Usage before = read_usage();
  std::this_thread::sleep_for(shortest_watch);
  return busy_warning(before, read_usage(), available_threads());
}

Strings placement_warnings(const Plan& plan, Backend backend) {
  bool is_unpinned = false;
  unsigned most_threads = 0;
  for (const Run& run : plan.runs) {
    is_unpinned = is_unpinned || !pins_threads(run.command.environment, backend);
    most_threads = std::max(most_threads, run.ranks_per_node * std::max(run.threads, 1U));
  }
  Strings warnings;
  const std::string effect = "threads are not pinned, so they may move away from their memory: ";
  if (backend == Backend::threads && !plan.runs.empty()) {
    warnings.push_back(effect + "the threads back end pins none, and openmp does");
  } else if (backend == Backend::hpx && is_unpinned) {
    warnings.push_back(effect + "--hpx:bind in HPX_COMMANDLINE_OPTIONS pins them");
  } else if (backend == Backend::openmp && is_unpinned) {
    warnings.push_back(effect + "OMP_PROC_BIND=spread pins them, if each rank has its own cores");
  }
  if (const unsigned processors = available_threads(); plan.is_local && most_threads > processors) {
    warnings.push_back(fmt::format("{} threads or ranks share {}, so they wait for each other",
                                   most_threads, counted(processors, "processor")));
  }
  return warnings;
}

std::optional<std::string> noise_warning(const Results& results) {
  const auto noisy = static_cast<std::size_t>(std::count_if(
      results.begin(), results.end(),
      [](const Result& result) { return result.spread().value_or(0) > widest_quiet_spread; }));
  if (noisy < fewest_noisy_results || 4 * noisy < results.size()) return std::nullopt;
  return fmt::format(
      "the samples of {} of {} spread by more than {}, so something else may be using the hardware",
      noisy, counted(results.size(), "result"), format_percent(widest_quiet_spread));
}

}  // namespace kokkosctl
