// Which back end and architectures suit a machine, and why.
#pragma once

#include <string>
#include <vector>

#include "hardware/machine.hpp"
#include "toolchain/backend.hpp"
#include "toolchain/toolchains.hpp"

namespace kokkosctl {

using GpuArchitectures = std::vector<const GpuArchitecture*>;

struct Recommendation {
  Backend backend = Backend::serial;
  const CpuArchitecture* cpu = nullptr;
  GpuArchitectures gpus{};
  std::string reason{};
};

/// For this machine, the fastest that can be built and run now. For a dump, what its hardware
/// calls for, whatever is installed here.
Recommendation recommend(const Machine& machine, const Toolchains& toolchains);

/// The known architectures of the machine's GPUs of one vendor, each once. Those that `compiler`
/// cannot serve, such as an old display card's, are left out, unless none would remain.
GpuArchitectures gpu_architectures(const Machine& machine, GpuVendor vendor, const Tool& compiler);

/// Kokkos's names, the CPU's first.
Strings architecture_names(const CpuArchitecture* cpu, const GpuArchitectures& gpus);

}  // namespace kokkosctl
