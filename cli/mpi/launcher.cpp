// Chooses srun or mpiexec, and the flags that give each rank its cores.
#include "mpi/launcher.hpp"

#include <fmt/format.h>

#include "hardware/allowance.hpp"

namespace kokkosctl {
namespace {

unsigned number_in(const char* variable, unsigned fallback) {
  const auto number = leading_number(environment(variable)).value_or(0);
  return number == 0 ? fallback : static_cast<unsigned>(number);
}

bool in_slurm_job() { return !environment("SLURM_JOB_ID").empty(); }

/// In a job, the scheduler gives mpiexec the nodes, so this machine's cores say nothing of them.
bool in_batch_job() {
  return in_slurm_job() || !environment("PBS_JOBID").empty() || !environment("LSB_JOBID").empty();
}

enum class Mpi { open_mpi, mpich, other };

/// The MPI that a launcher belongs to.
Mpi mpi_of(const fs::path& program) {
  const std::string version = ask({program, "--version"}).value_or("");
  const auto names = [&](const char* word) { return version.find(word) != std::string::npos; };
  if (names("OpenRTE") || names("Open MPI")) return Mpi::open_mpi;
  return names("HYDRA") ? Mpi::mpich : Mpi::other;
}

std::optional<fs::path> find_mpiexec(const std::string& preferred) {
  for (const std::string& name : Strings{preferred, "mpiexec", "mpirun"}) {
    if (auto program = find_program(name)) return program;
  }
  return std::nullopt;
}

/// The flag for the plugin through which the ranks of `mpiexec`'s MPI find each other, unless the
/// user has chosen one. Slurm's own default is none: Open MPI then aborts, and each rank of MPICH
/// runs alone.
Strings slurm_plugin_flag(const fs::path& srun, const std::optional<fs::path>& mpiexec) {
  const std::string chosen = environment("SLURM_MPI_TYPE");
  if (!mpiexec || (!chosen.empty() && chosen != "none")) return {};
  const Mpi mpi = mpi_of(*mpiexec);
  if (mpi == Mpi::other) return {};
  const std::string plugin = mpi == Mpi::open_mpi ? "pmix" : "pmi2";
  std::string installed;  // some releases list them on standard error
  run({{srun, "--mpi=list"}}, {[&](const std::string& line) { installed += line + "\n"; }});
  return installed.find(plugin) == std::string::npos ? Strings() : Strings{"--mpi=" + plugin};
}

/// The CPUs that each task of the job is given; 0 if the job did not ask for them by task.
unsigned slurm_cpus_per_task() {
  if (number_in("SLURM_CPUS_PER_GPU", 0) != 0) return 0;  // srun refuses to take both
  return number_in("SRUN_CPUS_PER_TASK", number_in("SLURM_CPUS_PER_TASK", 0));
}

Launcher slurm(const fs::path& srun, const std::optional<fs::path>& mpiexec, unsigned most_ranks) {
  // Without --kill-on-bad-exit, the other ranks would wait for one that has failed.
  Launcher launcher{.words = {srun, "--kill-on-bad-exit"}};
  append(launcher.words, slurm_plugin_flag(srun, mpiexec));
  if (const unsigned cpus = slurm_cpus_per_task(); cpus != 0) {
    // Some releases of srun do not inherit this from the job.
    launcher.words.push_back(fmt::format("--cpus-per-task={}", cpus));
    launcher.binds = true;
    launcher.cores_per_rank = cpus;
  } else if (const unsigned on_node = number_in("SLURM_CPUS_ON_NODE", 0); on_node != 0) {
    const unsigned nodes = number_in("SLURM_JOB_NUM_NODES", 1);
    const unsigned ranks_on_node = (std::max(most_ranks, slurm_tasks()) - 1) / nodes + 1;
    launcher.cores_per_rank = std::max(1U, on_node / ranks_on_node);
  }
  return launcher;
}

Launcher plain_mpiexec(const fs::path& program, const Cpu& cpu, unsigned most_ranks) {
  Launcher launcher{.words = {program}, .is_open_mpi = mpi_of(program) == Mpi::open_mpi};
  // In a container, root is often the only user.
  if (launcher.is_open_mpi && geteuid() == 0) launcher.words.emplace_back("--allow-run-as-root");
  if (in_batch_job()) return launcher;

  launcher.cores_per_rank = std::max(1U, usable_cores(cpu) / most_ranks);
  if (!launcher.is_open_mpi) return launcher;
  // Left alone, Open MPI gives each of two ranks a single core, and refuses more ranks than cores.
  // Its binding starts from the first core, even if this process has been kept from that one.
  launcher.binds = most_ranks <= cpu.cores && available_threads() >= cpu.threads;
  const std::string cores = std::to_string(launcher.cores_per_rank);
  append(launcher.words, launcher.binds
                             ? Strings{"--map-by", "slot:PE=" + cores, "--bind-to", "core"}
                             : Strings{"--oversubscribe", "--bind-to", "none"});
  return launcher;
}

Launcher find_launcher(const Cpu& cpu, unsigned most_ranks, const std::string& chosen,
                       const std::string& mpiexec) {
  if (!chosen.empty()) {
    require_launcher(chosen);
    Strings words = split(chosen, ' ');
    words.front() = find_program(words.front()).value_or("");
    return {.words = words, .is_open_mpi = mpi_of(words.front()) == Mpi::open_mpi};
  }
  const auto program = find_mpiexec(mpiexec);
  if (const auto srun = find_program("srun"); srun && in_slurm_job())
    return slurm(*srun, program, most_ranks);
  if (program) return plain_mpiexec(*program, cpu, most_ranks);
  throw Error("running on ranks needs MPI, and there is no mpiexec",
              "Load your cluster's MPI module, or install one: 'sudo apt install libopenmpi-dev'. "
              "--launcher names another launcher.");
}

}  // namespace

Command Launcher::start(Command program, unsigned ranks) const {
  Strings arguments = words;
  if (is_open_mpi) {
    Variables variables = current_environment();
    variables.insert(program.environment.begin(), program.environment.end());
    for (const auto& [name, value] : variables) {
      if (starts_with_any(name, {"OMP_", "KOKKOS"})) append(arguments, {"-x", name});
    }
  }
  append(arguments, {"-n", std::to_string(ranks)});
  append(arguments, program.arguments);
  program.arguments = std::move(arguments);
  return program;
}

unsigned usable_cores(const Cpu& cpu) {
  return std::max(1U, std::min(cpu.cores, available_threads()));
}

unsigned slurm_tasks() { return in_slurm_job() ? number_in("SLURM_NTASKS", 1) : 0; }

Launcher choose_launcher(const Cpu& cpu, unsigned most_ranks, const std::string& chosen,
                         const std::string& mpiexec) {
  Launcher launcher = find_launcher(cpu, most_ranks, chosen, mpiexec);
  launcher.nodes = number_in("SLURM_JOB_NUM_NODES", 1);
  return launcher;
}

void require_launcher(const std::string& chosen) {
  const Strings words = split(chosen, ' ');
  if (chosen.empty() || (!words.empty() && find_program(words.front()))) return;
  throw UsageError("there is no launcher '" + (words.empty() ? chosen : words.front()) + "'",
                   "Give --launcher a program and its flags: 'mpirun --hostfile hosts', say.");
}

}  // namespace kokkosctl
