// A rank for each GPU on the cores nearest to it, or else a rank for each NUMA domain.
#include "hardware/binding.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <numeric>
#include <utility>

namespace kokkosctl {

Binding suggest_binding(const Machine& machine, std::optional<GpuVendor> vendor) {
  const Cpu& cpu = machine.cpu;
  std::vector<Gpu> gpus = machine.gpus;
  std::erase_if(gpus, [&](const Gpu& gpu) { return gpu.vendor != vendor; });

  // A card too old for the table, which drives a display, has a device number but gets no rank.
  std::vector<unsigned> order(gpus.size());
  std::iota(order.begin(), order.end(), 0U);
  std::erase_if(order, [&](unsigned device) { return gpus[device].arch == nullptr; });
  if (order.empty()) {
    // Ranks wait for each other, so none gains from more threads than the smallest domain has.
    return {.ranks = static_cast<unsigned>(cpu.domains.size()), .threads = cpu.domains.front()};
  }

  std::sort(order.begin(), order.end(), [&](unsigned a, unsigned b) {
    return std::pair(gpus[a].nearest_core, a) < std::pair(gpus[b].nearest_core, b);
  });
  const unsigned ranks = std::min(static_cast<unsigned>(order.size()), cpu.cores);
  Binding binding{.ranks = ranks, .threads = cpu.cores / ranks};
  // With fewer cores than GPUs, the ranks take GPUs that are spread evenly over the node.
  for (unsigned rank = 0; rank < ranks; ++rank) {
    binding.gpus.push_back(order[rank * order.size() / ranks]);
  }
  return binding;
}

Variables Binding::environment() const {
  Variables variables{{"OMP_NUM_THREADS", std::to_string(threads)},
                      {"OMP_PLACES", "cores"},
                      {"OMP_PROC_BIND", "spread"}};
  std::vector<unsigned> by_default(gpus.size());
  std::iota(by_default.begin(), by_default.end(), 0U);
  if (gpus != by_default) {
    variables["KOKKOS_VISIBLE_DEVICES"] = fmt::format("{}", fmt::join(gpus, ","));
  }
  return variables;
}

Strings Binding::mpirun() const {
  if (gpus.empty()) return {"mpirun", "--map-by", "ppr:1:numa", "--bind-to", "numa"};
  return {"mpirun", "--map-by", fmt::format("ppr:{}:node:PE={}", ranks, threads), "--bind-to",
          "core"};
}

Strings Binding::srun() const {
  return {"srun", fmt::format("--ntasks-per-node={}", ranks),
          fmt::format("--cpus-per-task={}", threads), "--threads-per-core=1",
          "--distribution=block:block"};
}

}  // namespace kokkosctl
