// GPUs as their drivers report them, and how that joins what hwloc sees.
#include "hardware/drivers.hpp"

#include <fmt/format.h>

#include "base/process.hpp"

namespace kokkosctl {
namespace {

std::vector<Gpu> ask_nvidia_smi() {
  const auto answer =
      ask({"nvidia-smi",
           "--query-gpu=compute_cap,memory.total,driver_version,pci.device_id,pci.bus_id,name",
           "--format=csv,noheader,nounits"});
  return parse_nvidia_smi(answer.value_or(""));
}

/// "0x233010DE" is NVIDIA's device 2330. Gives 0 for anything else, such as "[N/A]".
std::uint64_t parse_pci_id(std::string_view text) {
  return text.starts_with("0x") ? leading_number(text.substr(2), 16).value_or(0) >> 16 : 0;
}

/// Of "00000000:3B:00.0". A GPU is always function 0.
std::uint64_t parse_pci_address(std::string_view text) {
  Strings parts = split(text, ':');
  parts.resize(3);
  const auto part = [&](std::size_t i) { return leading_number(parts[i], 16).value_or(0); };
  return pci_address(part(0), part(1), part(2), 0);
}

/// A value from a file of "key value" lines; 0 if it is missing.
std::uint64_t kfd_property(const fs::path& folder, const std::string& key) {
  const std::string lines = "\n" + read_file_or_nothing(folder / "properties");
  return leading_number(word_after(lines, "\n" + key + " ")).value_or(0);
}

/// 90010 is version 9.0.10, which the compiler calls gfx90a.
std::string gfx_target(unsigned version) {
  return fmt::format("gfx{}{:x}{:x}", version / 10000, version / 100 % 100, version % 100);
}

/// AMD's driver gives a card's partitions its address, with their numbers as the PCI function.
bool on_same_card(const Gpu& one, const Gpu& other) {
  constexpr std::uint64_t function = pci_address(0, 0, 0, 7);
  return (one.address | function) == (other.address | function);
}

/// Replaces a vendor's GPUs by its driver's, as a container may hide PCI or show cards there that
/// it may not use. Only hwloc knows which cores they are near.
void prefer(std::vector<Gpu>& gpus, std::vector<Gpu> from_driver) {
  if (from_driver.empty()) return;
  for (auto& gpu : from_driver) {
    for (const auto& seen : gpus) {
      if (on_same_card(seen, gpu)) gpu.nearest_core = seen.nearest_core;
    }
  }
  std::erase_if(gpus, [&](const Gpu& gpu) { return gpu.vendor == from_driver.front().vendor; });
  append(gpus, from_driver);
}

}  // namespace

std::vector<Gpu> parse_nvidia_smi(std::string_view answer) {
  std::vector<Gpu> gpus;
  for (const auto& line : split(answer, '\n')) {
    const Strings fields = split(line, ',');
    if (fields.size() < 6) continue;  // warnings come on the same stream
    Gpu gpu{.vendor = GpuVendor::nvidia,
            .name = join({fields.begin() + 5, fields.end()}, ", "),
            .arch = architectures().gpu_named("sm_" + join(split(fields[0], '.'), "")),
            .address = parse_pci_address(fields[4]),
            .memory_bytes = leading_number(fields[1]).value_or(0) << 20,
            .driver_version = fields[2],
            .has_driver = true};
    if (!leading_number(fields[0])) gpu.arch = architectures().gpu_mentioned_in(gpu.name);
    gpu.card = find_card(gpu.arch, parse_pci_id(fields[3]));
    gpus.push_back(gpu);
  }
  return gpus;
}

std::vector<Gpu> read_kfd(const fs::path& sysfs) {
  std::vector<Gpu> gpus;
  auto nodes = list_folder(sysfs / "class/kfd/kfd/topology/nodes");
  std::sort(nodes.begin(), nodes.end(), [](const fs::path& a, const fs::path& b) {
    return leading_number(a.filename().string()) < leading_number(b.filename().string());
  });
  for (const auto& node : nodes) {
    if (kfd_property(node, "simd_count") == 0) continue;  // a CPU, or a GPU that is not ours to use
    const auto target = gfx_target(static_cast<unsigned>(kfd_property(node, "gfx_target_version")));
    const auto id = kfd_property(node, "device_id");
    // The id first: an MI300A shares its target with the MI300X, but not its architecture.
    const auto* arch = architectures().gpu_with_pci_id(GpuVendor::amd, id);
    if (arch == nullptr) arch = architectures().gpu_named(target);
    const auto* card = find_card(arch, id);
    gpus.push_back({.vendor = GpuVendor::amd,
                    .name = card != nullptr ? card->title : "AMD " + target,
                    .arch = arch,
                    .card = card,
                    .address = pci_address(kfd_property(node, "domain"), 0, 0, 0) |
                               kfd_property(node, "location_id"),
                    .memory_bytes = kfd_property(node / "mem_banks/0", "size_in_bytes"),
                    .has_driver = true});
  }
  for (Gpu& gpu : gpus) {
    const auto shares_card = [&](const Gpu& other) { return on_same_card(gpu, other); };
    if (gpu.address != 0 && std::count_if(gpus.begin(), gpus.end(), shares_card) > 1) {
      gpu.card = nullptr;
    }
  }
  return gpus;
}

std::vector<Gpu> read_render_nodes(const fs::path& sysfs) {
  const bool joins_stacks = environment("ZE_FLAT_DEVICE_HIERARCHY") == "COMPOSITE";
  std::vector<Gpu> gpus;
  for (const auto& node : list_folder(sysfs / "class/drm")) {
    if (!node.filename().string().starts_with("renderD")) continue;
    const std::string facts = read_file_or_nothing(node / "device/uevent");
    const auto id = leading_number(word_after(facts, "PCI_ID=8086:"), 16).value_or(0);
    const auto* arch = architectures().gpu_with_pci_id(GpuVendor::intel, id);
    if (arch == nullptr) continue;
    const auto* card = find_card(arch, id);
    const unsigned stacks = card != nullptr ? card->devices : 1;
    gpus.insert(gpus.end(), joins_stacks ? 1 : stacks,
                {.vendor = GpuVendor::intel,
                 .name = card != nullptr ? card->title : "Intel " + arch->target,
                 .arch = arch,
                 .card = joins_stacks && stacks > 1 ? nullptr : card,
                 .address = parse_pci_address(word_after(facts, "PCI_SLOT_NAME=")),
                 .has_driver = true});
  }
  std::ranges::sort(gpus, {}, &Gpu::address);
  return gpus;
}

Machine detect_machine(const fs::path& topology) {
  Machine machine = read_topology(topology);
  if (machine.is_local()) {
    const std::string chosen = environment("KOKKOSCTL_SYSFS");
    const fs::path sysfs = chosen.empty() ? "/sys" : chosen;
    prefer(machine.gpus, ask_nvidia_smi());
    prefer(machine.gpus, read_kfd(sysfs));
    prefer(machine.gpus, read_render_nodes(sysfs));
  }
  return machine;
}

}  // namespace kokkosctl
