// How to lay out MPI ranks and their threads on one node of a machine.
#pragma once

#include <optional>
#include <vector>

#include "base/process.hpp"
#include "hardware/machine.hpp"

namespace kokkosctl {

struct Binding {
  unsigned ranks = 1;
  unsigned threads = 1;  // of each rank, one to a core
  /// The device number for each rank, where ranks take the cores in order. Empty for a job on the
  /// CPU, which has a rank for each NUMA domain.
  std::vector<unsigned> gpus{};

  Variables environment() const;
  Strings mpirun() const;  // Open MPI's
  Strings srun() const;
};

/// For a job on the GPUs of `vendor`, or on the CPU if there is none.
Binding suggest_binding(const Machine& machine, std::optional<GpuVendor> vendor);

}  // namespace kokkosctl
