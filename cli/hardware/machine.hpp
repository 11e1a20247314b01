// The hardware of this machine, or of the one in an hwloc dump.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "hardware/architectures.hpp"

namespace kokkosctl {

/// All the data caches of one level.
struct Cache {
  unsigned level = 0;
  unsigned count = 0;
  std::uint64_t total_bytes = 0;
};

struct Cpu {
  std::string model;
  std::string isa;                        // "x86_64"
  const CpuArchitecture* arch = nullptr;  // null if the table does not know it
  unsigned packages = 0;
  unsigned numa_nodes = 0;
  unsigned cores = 0;
  unsigned threads = 0;
  std::vector<Cache> caches;      // innermost first
  std::vector<unsigned> domains;  // the cores that share each nearest memory, fewest first
};

/// Domain, bus, device and function in one number, which sorts as the addresses do.
constexpr std::uint64_t pci_address(std::uint64_t domain, std::uint64_t bus, std::uint64_t device,
                                    std::uint64_t function) {
  return domain << 16 | bus << 8 | device << 3 | function;
}

/// One device as a program sees it: a card, a partition of an AMD card, or a stack of an Intel one.
struct Gpu {
  GpuVendor vendor = GpuVendor::nvidia;
  std::string name{};
  const GpuArchitecture* arch = nullptr;        // null if the table does not know it
  const GpuArchitecture::Card* card = nullptr;  // likewise, and for a partition of a card
  std::uint64_t address = 0;                    // on PCI; 0 if unknown
  unsigned nearest_core = 0;                    // the first of those that it is attached to
  std::uint64_t memory_bytes = 0;               // 0 if unknown
  std::string driver_version{};
  bool has_driver = false;  // the driver reported it, so programs can use it here and now
};

struct Machine {
  fs::path topology;  // the dump that describes it; empty for this machine
  Cpu cpu;
  std::uint64_t memory_bytes = 0;  // the host's, without the GPUs' own
  std::vector<Gpu> gpus;           // each vendor's in the order of their device numbers
  bool shows_pci = true;

  bool is_local() const { return topology.empty(); }
};

/// What hwloc knows of the machine in the dump `file`, or of this one if that is empty.
Machine read_topology(const fs::path& file);

/// The same, and for this machine also what its GPU drivers say.
Machine detect_machine(const fs::path& topology = {});

}  // namespace kokkosctl
