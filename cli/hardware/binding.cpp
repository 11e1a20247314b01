// A rank for each GPU on the cores nearest to it, or else a rank for each NUMA domain.
#include "hardware/binding.hpp"

#include <numeric>
#include <utility>

namespace kokkosctl {

Binding suggest_binding(const Machine& machine, std::optional<GpuVendor> vendor) {
  const Cpu& cpu = machine.cpu;
  std::vector<Gpu> gpus = machine.gpus;
  std::erase_if(gpus, [&](const Gpu& gpu) { return gpu.vendor != vendor; });
  if (gpus.empty()) {
    // Ranks advance together, so the smallest domain sets the pace.
    return {.ranks = static_cast<unsigned>(cpu.domains.size()), .threads = cpu.domains.front()};
  }

  std::vector<unsigned> order(gpus.size());
  std::iota(order.begin(), order.end(), 0U);
  std::sort(order.begin(), order.end(), [&](unsigned a, unsigned b) {
    return std::pair(gpus[a].nearest_core, a) < std::pair(gpus[b].nearest_core, b);
  });
  const unsigned ranks = std::min(static_cast<unsigned>(gpus.size()), cpu.cores);
  order.resize(ranks);
  return {.ranks = ranks, .threads = cpu.cores / ranks, .gpus = order};
}

Variables Binding::environment() const {
  Variables variables{{"OMP_NUM_THREADS", std::to_string(threads)},
                      {"OMP_PLACES", "cores"},
                      {"OMP_PROC_BIND", "spread"}};
  if (!std::is_sorted(gpus.begin(), gpus.end())) {
    Strings numbers;
    for (const unsigned gpu : gpus) numbers.push_back(std::to_string(gpu));
    variables["KOKKOS_VISIBLE_DEVICES"] = join(numbers, ",");
  }
  return variables;
}

Strings Binding::mpirun() const {
  if (gpus.empty()) return {"mpirun", "--map-by", "ppr:1:numa", "--bind-to", "numa"};
  return {"mpirun", "--map-by",
          "ppr:" + std::to_string(ranks) + ":node:PE=" + std::to_string(threads), "--bind-to",
          "core"};
}

Strings Binding::srun() const {
  return {"srun", "--ntasks-per-node=" + std::to_string(ranks),
          "--cpus-per-task=" + std::to_string(threads), "--threads-per-core=1",
          "--distribution=block:block"};
}

}  // namespace kokkosctl
