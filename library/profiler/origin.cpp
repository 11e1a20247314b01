// Reads what launchers and kokkosctl put in the environment.
#include "origin.hpp"

#include <unistd.h>

#include <array>
#include <cstdlib>
#include <filesystem>
#include <utility>

#include "profile.hpp"

namespace profiler {
namespace {

std::optional<int> number_in(const char* variable) {
  const char* value = std::getenv(variable);
  if (value == nullptr) return std::nullopt;
  return static_cast<int>(std::strtol(value, nullptr, 10));
}

/// The name of the folder, which kokkosctl makes anew for each command, and the launcher's names
/// for the job.
std::string find_run() {
  const char* folder = std::getenv(profile_folder_variable);
  std::string run = std::filesystem::path(folder != nullptr ? folder : "").filename();
  for (const char* variable :
       {"PMIX_NAMESPACE", "PALS_APID", "FLUX_JOB_ID", "SLURM_JOB_ID", "SLURM_STEP_ID"}) {
    if (const char* value = std::getenv(variable)) run.append(run.empty() ? "" : " ").append(value);
  }
  return run;
}

}  // namespace

// MPI launchers put the rank in the environment, and most the size, so the tool need not link MPI.
Origin find_origin() {
  constexpr std::pair<const char*, const char*> variables[] = {
      {"OMPI_COMM_WORLD_RANK", "OMPI_COMM_WORLD_SIZE"},
      {"PMIX_RANK", "SLURM_STEP_NUM_TASKS"},
      {"PMI_RANK", "PMI_SIZE"},
      {"PALS_RANKID", "PMI_SIZE"},
      {"FLUX_TASK_RANK", "FLUX_JOB_SIZE"},
      {"SLURM_PROCID", "SLURM_STEP_NUM_TASKS"}};
  for (const auto& [rank, size] : variables) {
    if (number_in(rank)) return {number_in(rank), number_in(size), find_run()};
  }
  return {std::nullopt, std::nullopt, find_run()};
}

std::string file_in(const char* folder_variable, const char* fallback, const std::string& kind) {
  const char* folder = std::getenv(folder_variable);
  if (folder == nullptr || *folder == '\0') folder = fallback;
  if (folder == nullptr) return {};
  std::array<char, 256> host{};
  gethostname(host.data(), host.size() - 1);
  std::error_code no_current_folder;  // absolute, since the program may change its folder
  return std::filesystem::absolute(folder, no_current_folder) /
         (kind + "-" + host.data() + "-" + std::to_string(getpid()) + ".json");
}

}  // namespace profiler
