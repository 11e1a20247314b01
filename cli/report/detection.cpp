// Describes a machine in words.
#include "report/detection.hpp"
#include <fmt/format.h>

#include "report/layout.hpp"

namespace kokkosctl {
namespace {

template <class Architecture>
std::string in_brackets(const Architecture* arch) {
  return " (" + (arch != nullptr ? arch->name : "unknown architecture") + ")";
}

std::string times(std::size_t count) { return count == 1 ? "" : fmt::format("{} x ", count); }

std::string describe_caches(const Cpu& cpu) {
  Strings levels;
  for (const auto& cache : cpu.caches) {
    levels.push_back(fmt::format("L{} {}", cache.level, format_bytes(cache.total_bytes)));
  }
  return levels.empty() ? "unknown" : join(levels, ", ") + " in all";
}

std::string describe(const Gpu& gpu) {
  std::string text = gpu.name + in_brackets(gpu.arch);
  if (gpu.memory_bytes != 0) text += ", " + format_bytes(gpu.memory_bytes);
  if (!gpu.driver_version.empty()) text += ", driver " + gpu.driver_version;
  return text;
}

/// Cards that are alike share a row.
std::vector<Strings> gpu_rows(const std::vector<Gpu>& gpus) {
  if (gpus.empty()) return {{"GPUs", "none"}};
  Strings cards;
  for (const auto& gpu : gpus) cards.push_back(describe(gpu));
  std::vector<Strings> rows;
  while (!cards.empty()) {
    const std::string card = cards.front();
    rows.push_back({rows.empty() ? "GPUs" : "", times(std::erase(cards, card)) + card});
  }
  return rows;
}

std::string describe(const Tool& tool, const std::string& remark = {}) {
  if (!tool.found()) return "not found (looked for " + tool.wanted + ")";
  return fmt::format("{}{} ({})", tool.title(), remark, tool.path.string());
}

std::vector<Strings> binding_rows(const Binding& binding) {
  const std::string threads = counted(binding.threads, "thread");
  const std::string variables = to_string(Command{{}, binding.environment()});
  if (binding.ranks == 1) return {{"Binding", "1 rank of " + threads}, {"", "export " + variables}};
  return {
      {"Binding", fmt::format("{} of {} on a node, one for each {}", counted(binding.ranks, "rank"),
                              threads, binding.gpus.empty() ? "NUMA domain" : "GPU")},
      {"", "export " + variables},
      {"", join(binding.mpirun(), " ") + " PROGRAM"},
      {"", join(binding.srun(), " ") + " PROGRAM"}};
}

}  // namespace

Detection make_detection(const Machine& machine) {
  const Toolchains toolchains = machine.is_local() ? find_toolchains() : Toolchains{};
  const Recommendation recommended = recommend(machine, toolchains);
  return {machine, toolchains, recommended,
          suggest_binding(machine, vendor_for(recommended.backend))};
}

std::string to_text(const Detection& detection) {
  const auto& [machine, tools, recommended, binding] = detection;
  const Cpu& cpu = machine.cpu;
  const std::string model = cpu.model.empty() ? trim("unnamed " + cpu.isa) + " CPU" : cpu.model;
  std::vector<Strings> rows{
      {"CPU", model + in_brackets(cpu.arch)},
      {"", join({counted(cpu.packages, "package"), counted(cpu.numa_nodes, "NUMA node"),
                 counted(cpu.cores, "core"), counted(cpu.threads, "thread")},
                ", ")},
      {"Caches", describe_caches(cpu)},
      {"Memory", machine.memory_bytes != 0 ? format_bytes(machine.memory_bytes) : "unknown"}};
  append(rows, gpu_rows(machine.gpus));

  std::string command = "kokkosctl build";
  if (machine.is_local()) {
    const std::string openmp = tools.cxx.has_openmp ? " with OpenMP" : " without OpenMP";
    append(rows, {{}, {"C++", describe(tools.cxx, openmp)}});
    for (const GpuVendor vendor : gpu_vendors)
      rows.push_back({upper(name_of(backend_for(vendor))), describe(tools.gpu(vendor))});
    rows.push_back({"CMake", describe(tools.cmake)});
  } else {
    command += " --topology " + shell_quoted(machine.topology.string());
  }
  const Strings names = architecture_names(recommended.cpu, recommended.gpus);
  append(rows, {{},
                {"Back end", name_of(recommended.backend)},
                {"Architecture", names.empty() ? "none in particular" : join(names, ", ")},
                {"Reason", recommended.reason}});
  append(rows, binding_rows(binding));
  rows.push_back({"Next", command});
  return format_columns(rows, "ll");
}

}  // namespace kokkosctl
