// Which thread and rank counts each suite runs on, and with which arguments and variables.
#include "bench/plan.hpp"
#include <fmt/format.h>

#include <set>

#include "bench/suites.hpp"
#include "hardware/allowance.hpp"
#include "mpi/launcher.hpp"
#include "store/benchmarks.hpp"

namespace kokkosctl {
namespace {

using Counts = std::set<unsigned>;

/// Limits a quick run's memory, so that stream's arrays have 64 MiB for each thread. Arrays sized
/// by the cache of a large CPU would take long on a few of its cores.
constexpr std::uint64_t quick_bytes_per_thread = std::uint64_t{384} << 20;

/// 1, 2, 4 and so on, then `most`.
Counts doubling_up_to(unsigned most) {
  Counts counts{most};
  for (unsigned count = 1; count < most; count *= 2) counts.insert(count);
  return counts;
}

std::vector<Gpu> gpus_in_use(const Configuration& configuration) {
  std::vector<Gpu> gpus = configuration.machine.gpus;
  std::erase_if(gpus,
                [&](const Gpu& gpu) { return gpu.vendor != vendor_for(configuration.backend); });
  // A GPU of unknown architecture beside a known one is integrated, or drives a display.
  const auto is_unknown = [](const Gpu& gpu) { return gpu.arch == nullptr; };
  if (!std::all_of(gpus.begin(), gpus.end(), is_unknown)) std::erase_if(gpus, is_unknown);
  return gpus;
}

/// One for each task of the job, or else for each GPU or core.
unsigned usual_ranks(const Configuration& configuration) {
  if (const unsigned tasks = slurm_tasks(); tasks != 0) return tasks;
  const auto gpus = static_cast<unsigned>(gpus_in_use(configuration).size());
  return gpus != 0 ? gpus : usable_cores(configuration.machine.cpu);
}

/// Holds only 0 for a suite that runs with no launcher.
Counts rank_counts(const BenchOptions& options, const std::string& suite,
                   const Configuration& configuration) {
  if (suite == halo_suite && options.ranks.size() <= 1) {
    return doubling_up_to(options.ranks.empty() ? usual_ranks(configuration) : options.ranks[0]);
  }
  return options.ranks.empty() ? Counts{0} : Counts(options.ranks.begin(), options.ranks.end());
}

/// Holds only 0 where the choice is the library's. `share` is a rank's cores, if that is known.
Counts thread_counts(const BenchOptions& options, Backend backend, unsigned share) {
  if (!has_threads(backend)) return {0};
  if (!options.threads.empty()) return {options.threads.begin(), options.threads.end()};
  if (options.scaling) return doubling_up_to(share != 0 ? share : available_threads());
  // Left to the library, fewer ranks would each take more threads, and their times would not
  // compare.
  const bool is_chosen =
      !environment("OMP_NUM_THREADS").empty() || !environment("KOKKOS_NUM_THREADS").empty();
  return {is_chosen ? 0 : share};
}

Strings sizing_arguments(const BenchOptions& options, const Configuration& configuration,
                         unsigned ranks_per_node) {
  const auto& caches = configuration.machine.cpu.caches;
  std::uint64_t memory = available_memory();
  // Linux counts a GPU's memory as free where it shows as a NUMA node.
  if (const auto host = configuration.machine.memory_bytes; host != 0)
    memory = std::min(memory, host);
  if (options.quick) {
    const bool is_serial = configuration.backend == Backend::serial;
    const unsigned threads = is_serial ? ranks_per_node : available_threads();
    memory = std::min(memory, quick_bytes_per_thread * threads);
  }
  Strings arguments;
  const auto add = [&](const std::string& flag, std::uint64_t bytes) {
    if (bytes == 0 || contains(options.arguments, flag)) return;
    append(arguments, {flag, std::to_string(bytes)});
  };
  add("--cache-bytes", caches.empty() ? 0 : caches.back().total_bytes);
  add("--memory-bytes", memory);
  return arguments;
}

/// The user's variables, and thread binding where they left that open. Ranks that share their cores
/// would all pin their threads to the same ones.
Variables program_environment(Backend backend, bool has_own_cores) {
  Variables variables;
  if (backend == Backend::openmp && has_own_cores) {
    variables = {{"OMP_PROC_BIND", "spread"}, {"OMP_PLACES", "threads"}};
  } else if (backend == Backend::hpx && has_own_cores) {
    variables = {{"HPX_COMMANDLINE_OPTIONS", "--hpx:bind=balanced --hpx:use-process-mask"}};
  }
  // After a twin, OpenMP's threads would spin on the cores that HPX's need next.
  if (backend == Backend::hpx) variables["OMP_WAIT_POLICY"] = "passive";
  for (const auto& [name, value] : current_environment()) {
    const bool shapes_run =
        starts_with_any(name, {"OMP_", "GOMP_", "KMP_", "KOKKOS_", "HPX_COMMANDLINE_",
                               "ONEAPI_DEVICE_", "ZE_AFFINITY_", "ZE_FLAT_"}) ||
        name.ends_with("_VISIBLE_DEVICES");
    if (shapes_run) variables[name] = value;
  }
  return variables;
}

unsigned per_node(unsigned ranks, unsigned nodes) {
  return std::max(1U, (ranks + nodes - 1) / nodes);
}

}  // namespace

std::string Run::title() const {
  Strings parts;
  if (ranks != 0) parts.push_back(counted(ranks, "rank"));
  if (threads != 0) parts.push_back(counted(threads, "thread"));
  return parts.empty() ? suite : suite + " on " + join(parts, " of ");
}

Strings Plan::programs() const {
  std::set<std::string> names;
  for (const Run& run : runs) names.insert(run.program);
  return {names.begin(), names.end()};
}

bool has_threads(Backend backend) { return kind_of(backend) == BackendKind::host; }

Plan make_plan(const BenchOptions& options, const Strings& suites,
               const Configuration& configuration) {
  const Backend backend = configuration.backend;
  Strings with_programs = suites;
  std::erase(with_programs, compile_suite);
  unsigned most_ranks = 0;
  for (const auto& suite : with_programs) {
    most_ranks = std::max(most_ranks, *rank_counts(options, suite, configuration).rbegin());
  }
  const Launcher launcher =
      most_ranks == 0 ? Launcher()
                      : choose_launcher(configuration.machine.cpu, most_ranks, options.launcher);
  const unsigned most_per_node = per_node(most_ranks, launcher.nodes);

  Plan plan{.sizing = sizing_arguments(options, configuration, most_per_node),
            .environment = program_environment(backend, options.ranks.empty() || launcher.binds),
            .nodes = launcher.nodes,
            .is_local = most_ranks == 0 || (launcher.cores_per_rank != 0 && slurm_tasks() == 0)};
  plan.arguments = plan.sizing;
  if (options.quick) plan.arguments.emplace_back("--quick");
  if (options.sweep) plan.arguments.emplace_back("--sweep");
  append(plan.arguments, options.arguments);

  const auto add_run = [&](const std::string& suite, unsigned ranks, unsigned threads) {
    const std::string program = ranks == 0 ? suite : with_mpi(suite);
    Command command{{program}, program_environment(backend, ranks == 0 || launcher.binds)};
    if (threads != 0) command.arguments.push_back(fmt::format("--kokkos-num-threads={}", threads));
    // Arrays are sized for the run with the most ranks, so that a rank's work is the same in all.
    if (ranks != 0) append(command.arguments, {"--ranks-per-node", std::to_string(most_per_node)});
    append(command.arguments, plan.arguments);
    const std::size_t own_words = command.arguments.size();
    if (ranks != 0) command = launcher.start(command, ranks);
    plan.runs.push_back({suite, program, threads, ranks, per_node(ranks, launcher.nodes), command,
                         command.arguments.size() - own_words});
  };
  for (const auto& suite : with_programs) {
    for (const unsigned ranks : rank_counts(options, suite, configuration)) {
      const unsigned share = ranks == 0 ? 0 : launcher.cores_per_rank;
      for (const unsigned threads : thread_counts(options, backend, share)) {
        add_run(suite, ranks, threads);
      }
    }
  }
  return plan;
}

double peak_bandwidth(const BenchOptions& options, const Configuration& configuration) {
  if (options.peak_gbs) return *options.peak_gbs;
  // Among unlike cards, we do not know which the programs will choose.
  const std::vector<Gpu> gpus = gpus_in_use(configuration);
  const auto is_like_first = [&](const Gpu& gpu) { return gpu.card == gpus.front().card; };
  if (gpus.empty() || !std::all_of(gpus.begin(), gpus.end(), is_like_first)) return 0;
  return gpus.front().card != nullptr ? gpus.front().card->bandwidth_gbs : 0;
}

unsigned memories_used(const Run& run, const Plan& plan, const Configuration& configuration) {
  const auto on_a_node = std::max(1U, static_cast<unsigned>(gpus_in_use(configuration).size()));
  return std::clamp(run.ranks, 1U, plan.nodes * on_a_node);
}

}  // namespace kokkosctl
