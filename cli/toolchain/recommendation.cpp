// Chooses a back end from the hardware and the toolchains.
#include "toolchain/recommendation.hpp"

#include <fmt/format.h>

namespace kokkosctl {
namespace {

/// Why programs cannot use `gpu`; empty if they can.
std::string why_unusable(const Gpu& gpu, const Machine& machine, const Toolchains& toolchains) {
  if (gpu.arch == nullptr) return "its architecture is unknown. Name it with --arch.";
  if (!gpu.arch->has_doubles) {
    return fmt::format("it has no double precision. To use it all the same, add --backend={}.",
                       name_of(backend_for(gpu.vendor)));
  }
  if (!machine.is_local()) return {};
  if (!gpu.has_driver) {
    return fmt::format("its driver does not answer. Check '{}'.", toolkit_of(gpu.vendor).lister);
  }
  const auto obstacle = gpu_obstacle(toolchains.gpu(gpu.vendor), *gpu.arch);
  return obstacle ? fmt::format("{}. {}", obstacle->what(), obstacle->hint()) : "";
}

void add_once(GpuArchitectures& list, const GpuArchitecture* arch) {
  if (!contains(list, arch)) list.push_back(arch);
}

Recommendation recommend_gpu(const Machine& machine, const Toolchains& toolchains,
                             std::vector<Gpu> usable) {
  // With several vendors, the lone card is usually there for the display.
  const GpuVendor vendor = std::ranges::max(gpu_vendors, {}, [&](GpuVendor one) {
    return std::ranges::count(usable, one, &Gpu::vendor);
  });
  std::erase_if(usable, [&](const Gpu& gpu) { return gpu.vendor != vendor; });

  Recommendation choice{.backend = backend_for(vendor), .cpu = machine.cpu.arch};
  Strings models;
  for (const auto& gpu : usable) {
    add_once(choice.gpus, gpu.arch);
    if (!contains(models, gpu.name)) models.push_back(gpu.name);
  }
  choice.reason =
      fmt::format("The machine has {} ({})", counted(usable.size(), "GPU"), join(models, ", "));
  if (machine.is_local())
    choice.reason += ", which " + toolchains.gpu(vendor).title() + " supports";
  choice.reason += ".";
  return choice;
}

}  // namespace

Recommendation recommend(const Machine& machine, const Toolchains& toolchains) {
  std::vector<Gpu> usable;
  std::string reason = machine.is_local() || machine.shows_pci
                           ? "The machine has no GPU."
                           : "The dump lists no PCI devices, so name any GPU with --arch.";
  bool explains_known_gpu = false;  // which matters more than an integrated one beside it
  for (const auto& gpu : machine.gpus) {
    if (const auto problem = why_unusable(gpu, machine, toolchains); problem.empty()) {
      usable.push_back(gpu);
    } else if (gpu.arch != nullptr || !explains_known_gpu) {
      explains_known_gpu = gpu.arch != nullptr;
      reason = fmt::format("The GPU ({}) is not used: {}", gpu.name, problem);
    }
  }
  if (!usable.empty()) return recommend_gpu(machine, toolchains, usable);

  // With no compiler at all, the one that the user installs next will most likely have OpenMP.
  if (machine.is_local() && toolchains.cxx.found() && !toolchains.cxx.has_openmp) {
    return {.backend = Backend::serial,
            .cpu = machine.cpu.arch,
            .reason = fmt::format(
                "{} {} has no OpenMP; install it (libomp-dev for Clang) to use more than one core.",
                reason, toolchains.cxx.title())};
  }
  return {.backend = Backend::openmp,
          .cpu = machine.cpu.arch,
          .reason = fmt::format("{} OpenMP runs on the CPU's {}.", reason,
                                counted(machine.cpu.cores, "core"))};
}

GpuArchitectures gpu_architectures(const Machine& machine, GpuVendor vendor, const Tool& compiler) {
  GpuArchitectures all;
  for (const auto& gpu : machine.gpus) {
    if (gpu.vendor == vendor && gpu.arch != nullptr) add_once(all, gpu.arch);
  }
  GpuArchitectures supported = all;
  std::erase_if(supported, [&](auto* arch) { return gpu_obstacle(compiler, *arch).has_value(); });
  return supported.empty() ? all : supported;
}

Strings architecture_names(const CpuArchitecture* cpu, const GpuArchitectures& gpus) {
  Strings names;
  if (cpu != nullptr) names.push_back(cpu->name);
  for (const auto* gpu : gpus) names.push_back(gpu->name);
  return names;
}

}  // namespace kokkosctl
