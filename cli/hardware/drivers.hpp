// Asks the GPU drivers what they have, without linking to them.
#pragma once

#include <string_view>
#include <vector>

#include "hardware/machine.hpp"

namespace kokkosctl {

/// Reads nvidia-smi's lines of "compute capability, MiB, driver version, PCI id, address, name".
std::vector<Gpu> parse_nvidia_smi(std::string_view answer);

/// Reads the AMD compute driver's nodes from `sysfs`, which is normally /sys.
std::vector<Gpu> read_kfd(const fs::path& sysfs);

/// Reads Intel's cards from the render nodes in `sysfs`.
std::vector<Gpu> read_render_nodes(const fs::path& sysfs);

}  // namespace kokkosctl
