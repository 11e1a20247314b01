// The architecture table, share/architectures.json: from the names that users type and the numbers
// that hardware reports, to Kokkos's names.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "base/files.hpp"
#include "base/text.hpp"

namespace kokkosctl {

enum class GpuVendor { nvidia, amd, intel };
inline constexpr std::array gpu_vendors{GpuVendor::nvidia, GpuVendor::amd, GpuVendor::intel};

std::string name_of(GpuVendor vendor);   // "nvidia"
std::string title_of(GpuVendor vendor);  // "NVIDIA"
GpuVendor vendor_named(std::string_view name);

/// What a CPU says about itself. Any part may be missing.
struct CpuIdentity {
  std::string model_name{};
  std::string vendor{};  // CPUID's, or the Arm implementer
  std::uint64_t family = 0;
  std::uint64_t model = 0;  // CPUID's, or the Arm part
};

/// A set of model numbers or PCI ids.
class NumberSet {
 public:
  NumberSet() = default;
  /// Each item is a number, or a range "first-last" that includes both ends.
  NumberSet(const Strings& items, int base);

  bool includes(std::uint64_t number) const;

 private:
  std::vector<std::pair<std::uint64_t, std::uint64_t>> ranges_;
};

struct CpuArchitecture {
  struct Models {
    std::string vendor;
    std::uint64_t family;
    NumberSet numbers;
  };

  std::string name;
  Strings aliases;
  std::string isa;
  std::vector<Models> models;
  Strings model_prefixes;
};

struct GpuArchitecture {
  struct Card {
    std::string title;
    NumberSet pci_ids;
    double bandwidth_gbs;  // the vendor's figure for the memory's peak
    unsigned devices;      // that a program sees behind its one PCI address
  };

  std::string name;
  Strings aliases;  // with the target and the cards' names
  GpuVendor vendor = GpuVendor::nvidia;
  std::string target;      // "sm_90", "gfx90a"
  std::string first_cuda;  // the first toolkit that supports it
  std::string last_cuda;   // the last major version that does; empty while current ones do
  bool has_doubles = true;
  NumberSet pci_ids;
  std::vector<Card> cards;
};

/// The card with this PCI id; null if it, or its architecture, is unknown.
const GpuArchitecture::Card* find_card(const GpuArchitecture* arch, std::uint64_t pci_id);

/// Every look-up returns null where the table has no answer. Names match in any letter case.
class Architectures {
 public:
  explicit Architectures(const fs::path& table);

  const CpuArchitecture* cpu_named(std::string_view name) const;
  const CpuArchitecture* cpu_identified_by(const CpuIdentity& identity) const;

  const GpuArchitecture* gpu_named(std::string_view name) const;
  const GpuArchitecture* gpu_with_pci_id(GpuVendor vendor, std::uint64_t id) const;
  /// Goes by a card's name within a model name, such as "Tesla V100-SXM2-16GB".
  const GpuArchitecture* gpu_mentioned_in(std::string_view model) const;

  /// Every name and alias.
  Strings names() const;

 private:
  std::vector<CpuArchitecture> cpus_;
  std::vector<GpuArchitecture> gpus_;
};

/// The table that this kokkosctl carries.
const Architectures& architectures();

}  // namespace kokkosctl
