// The processors and memory that this process may use, which under Slurm or in a container are
// less than the machine has.
#pragma once

#include <cstdint>
#include <string>

#include "base/files.hpp"

namespace kokkosctl {

/// Hardware threads, by the affinity mask and the control group's quota. `root` holds proc and sys.
unsigned available_threads(const fs::path& root = "/");

/// Bytes of memory, by what is free and the control group's limit; 0 if unknown.
std::uint64_t available_memory(const fs::path& root = "/");

/// The model and the features of this CPU: all that -march=native depends on.
std::string cpu_fingerprint(const fs::path& root = "/");

}  // namespace kokkosctl
