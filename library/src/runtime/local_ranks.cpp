// MPI's own variables come before the batch system's: under mpirun inside a Slurm job, Slurm's
// describe the launcher's daemons and not the ranks.
#include "runtime/local_ranks.hpp"

#include <algorithm>

namespace Kokkos::detail {
namespace {

std::optional<int> first_number(const Environment& environment,
                                std::initializer_list<const char*> variables) {
  for (const char* variable : variables)
    if (const auto number = to_int(environment(variable))) return number;
  return std::nullopt;
}

// "4(x2),3" means 4 tasks on each of nodes 0 and 1, and 3 on node 2. The job's own
// SLURM_TASKS_PER_NODE would be wrong here: a batch script that runs a single process sees it too.
int slurm_tasks_on_this_node(const Environment& environment) {
  int node = to_int(environment("SLURM_NODEID")).value_or(0);
  for (const std::string& group : split(environment("SLURM_STEP_TASKS_PER_NODE"), ',')) {
    const std::size_t repeat = group.find("(x");
    const std::string nodes = repeat == std::string::npos ? "1" : group.substr(repeat + 2);
    node -= to_int(nodes.substr(0, nodes.find(')'))).value_or(1);
    if (node < 0) return to_int(group.substr(0, repeat)).value_or(1);
  }
  return 1;
}

}  // namespace

int local_rank(const Environment& environment) {
  const auto rank = first_number(
      environment, {"OMPI_COMM_WORLD_LOCAL_RANK", "MV2_COMM_WORLD_LOCAL_RANK", "MPI_LOCALRANKID",
                    "PALS_LOCAL_RANKID", "PMI_LOCAL_RANK", "FLUX_TASK_LOCAL_ID", "SLURM_LOCALID"});
  return std::max(0, rank.value_or(0));
}

int local_rank_count(const Environment& environment) {
  const auto count =
      first_number(environment, {"OMPI_COMM_WORLD_LOCAL_SIZE", "MV2_COMM_WORLD_LOCAL_SIZE",
                                 "MPI_LOCALNRANKS", "PALS_LOCAL_SIZE", "PMI_LOCAL_SIZE"});
  return std::max(1, count ? *count : slurm_tasks_on_this_node(environment));
}

}  // namespace Kokkos::detail
