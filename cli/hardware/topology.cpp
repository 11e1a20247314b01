// Turns hwloc's tree of objects into a Machine.
#include "hardware/topology.hpp"

#include <fmt/format.h>

#include <array>
#include <charconv>
#include <map>

#include "hardware/xml.hpp"

namespace kokkosctl {
namespace {

using Elements = std::vector<const XmlElement*>;

constexpr std::uint64_t newest_format = 3;
constexpr std::uint64_t instruction_cache = 2;
const std::map<std::uint64_t, GpuVendor> pci_vendors{
    {0x10de, GpuVendor::nvidia}, {0x1002, GpuVendor::amd}, {0x8086, GpuVendor::intel}};
constexpr unsigned vga_class = 0x0300;
constexpr std::array gpu_classes{vga_class, 0x0302U, 0x0380U, 0x1200U};

Elements children(const XmlElement& parent, std::string_view name) {
  Elements found;
  for (const auto& child : parent.children) {
    if (child.name == name) found.push_back(&child);
  }
  return found;
}

std::string info(const XmlElement& owner, std::string_view key) {
  for (const auto* fact : children(owner, "info")) {
    if (fact->attribute("name") == key) return printable(trim(fact->attribute("value")));
  }
  return {};
}

/// 0 if there is no such attribute.
std::uint64_t number(const XmlElement& owner, const std::string& key) {
  const std::string text = trim(owner.attribute(key));
  const auto value = leading_number(text);
  if (text.empty()) return 0;
  if (value && text.find_first_not_of("0123456789") == std::string::npos) return *value;
  throw Flaw(owner.position, key + " is not a whole number");
}

/// The first numbers of an attribute such as "0000:3b:00.0" or "0302 [10de:2330] [0000:0000] a1".
template <std::size_t Count>
std::array<std::uint64_t, Count> pci_numbers(const XmlElement& device, const std::string& key) {
  std::string_view text = device.attribute(key);
  std::array<std::uint64_t, Count> numbers{};
  for (auto& value : numbers) {
    text.remove_prefix(std::min(text.find_first_not_of(" [:."), text.size()));
    const auto parsed = std::from_chars(text.data(), text.data() + text.size(), value, 16);
    if (parsed.ec != std::errc{}) throw Flaw(device.position, key + " is missing or malformed");
    text.remove_prefix(static_cast<std::size_t>(parsed.ptr - text.data()));
  }
  return numbers;
}

/// The model that a compute runtime (CUDA, NVML, RSMI, OpenCL) gave the PCI device, if one saw it.
std::string runtime_model(const XmlElement& device) {
  for (const auto* child : children(device, "object")) {
    if (auto model = info(*child, "GPUModel"); !model.empty()) return model;
  }
  return {};
}

std::string name_by_pci_id(const XmlElement& device, std::uint64_t vendor, std::uint64_t id) {
  if (auto name = info(device, "PCIDevice"); !name.empty()) return name;
  return fmt::format("PCI device {:04x}:{:04x}", vendor, id);
}

/// "CUDA", "RSMI" and so on, for a device that a compute runtime shows.
std::string runtime_of(const XmlElement& device) {
  const std::string runtime = info(device, "Backend");
  return runtime.empty() ? std::string(device.attribute("subtype")) : runtime;
}

/// The devices that a program sees in an AMD card, which each runtime lists beneath it. NVIDIA's
/// partitions do not count: a program cannot choose among them by number.
std::size_t partitions_of(const XmlElement& device) {
  std::map<std::string, std::size_t> by_runtime;
  for (const auto* child : children(device, "object")) ++by_runtime[runtime_of(*child)];
  return std::max({std::size_t{1}, by_runtime["RSMI"], by_runtime["OpenCL"]});
}

/// The card that a PCI device is, however many runtimes show it.
std::optional<Gpu> gpu_on_pci(const XmlElement& device, unsigned nearest_core) {
  const auto [pci_class, vendor, id] = pci_numbers<3>(device, "pci_type");
  if (!pci_vendors.contains(vendor) || !contains(gpu_classes, pci_class)) return std::nullopt;

  const auto [domain, bus, slot, function] = pci_numbers<4>(device, "pci_busid");
  Gpu gpu{.vendor = pci_vendors.at(vendor),
          .name = runtime_model(device),
          .address = pci_address(domain, bus, slot, function),
          .nearest_core = nearest_core};
  gpu.arch = architectures().gpu_with_pci_id(gpu.vendor, id);
  // The table has the ids of Intel's cards, and not of the graphics in most of its processors.
  if (gpu.vendor == GpuVendor::intel && gpu.arch == nullptr) return std::nullopt;
  if (gpu.arch == nullptr) gpu.arch = architectures().gpu_mentioned_in(gpu.name);
  // A server's management chip may carry AMD's id; neither the table nor a runtime knows it.
  const bool known = gpu.arch != nullptr || !gpu.name.empty();
  if (gpu.vendor == GpuVendor::amd && pci_class == vga_class && !known) return std::nullopt;

  gpu.card = find_card(gpu.arch, id);
  if (gpu.name.empty()) {
    gpu.name = gpu.card != nullptr ? gpu.card->title : name_by_pci_id(device, vendor, id);
  }
  return gpu;
}

/// What a NUMA node's memory is, such as "MCDRAM"; empty for ordinary memory.
std::string kind_of_memory(const XmlElement& node) {
  const std::string_view subtype = node.attribute("subtype");
  return subtype.empty() ? info(node, "Type") : std::string(subtype);
}

bool is_marked_as_gpu_memory(const XmlElement& object) {
  return object.attribute("type") == "NUMANode" &&
         (kind_of_memory(object) == "GPUMemory" || !info(object, "PCIBusID").empty());
}

/// In hwloc 1 a NUMA node holds its cores. Since 2 it hangs beside them, perhaps behind a cache.
bool has_memory(const XmlElement& object) {
  return object.attribute("type") == "NUMANode" ||
         std::any_of(object.children.begin(), object.children.end(), [](const XmlElement& child) {
           return child.attribute("type") == "NUMANode" || child.attribute("type") == "MemCache";
         });
}

/// One walk over the objects, which a dump lists in the order of their cores.
class Survey {
 public:
  explicit Survey(const XmlElement& topology) {
    for (const auto* root : children(topology, "object")) visit(*root, {});
    if (machine_.cpu.threads == 0) throw Flaw(topology.position, "the topology has no processor");

    // A hybrid CPU describes each kind of core apart. Code must suit the least capable kind.
    const Elements kinds = children(topology, "cpukind");
    const auto least = std::min_element(kinds.begin(), kinds.end(), [](auto* a, auto* b) {
      return leading_number(a->attribute("forced_efficiency")) <
             leading_number(b->attribute("forced_efficiency"));
    });
    if (least != kinds.end()) cpu_facts_.push_back(*least);
    cpu_facts_.push_back(&topology);
  }

  Machine result() const {
    Machine machine = machine_;
    Cpu& cpu = machine.cpu;
    const CpuIdentity identity = identify_cpu();
    cpu.model = identity.model_name;
    cpu.arch = architectures().cpu_identified_by(identity);
    cpu.isa = cpu.arch != nullptr ? cpu.arch->isa : cpu_info("Architecture");
    // POWER9 and Grace show their NVIDIA GPUs' memories as NUMA nodes, which a dump may not mark.
    const bool has_nvidia = std::any_of(machine.gpus.begin(), machine.gpus.end(),
                                        [](auto& gpu) { return gpu.vendor == GpuVendor::nvidia; });
    if (has_nvidia && cpu.isa != "x86_64") {
      for (const auto* node : nodes_without_cores_) {
        machine.memory_bytes -= number(*node, "local_memory");
        --cpu.numa_nodes;
      }
    }
    cpu.packages = std::max(1U, cpu.packages);
    cpu.numa_nodes = std::max(1U, cpu.numa_nodes);
    for (const auto& level : caches_) {
      if (level.second.total_bytes > 0) cpu.caches.push_back(level.second);
    }
    // Not every NUMA node is a domain: high-bandwidth, CXL and GPU memories have no cores.
    for (const auto& domain : cores_by_memory_) cpu.domains.push_back(domain.second);
    std::sort(cpu.domains.begin(), cpu.domains.end());

    // hwloc lists GPUs by the cores that they are near. Drivers number them by address.
    std::sort(machine.gpus.begin(), machine.gpus.end(),
              [](auto& a, auto& b) { return a.address < b.address; });
    if (machine.gpus.empty()) machine.gpus = gpus_of_runtimes();
    return machine;
  }

 private:
  /// What an object inherits from those around it.
  struct Place {
    const XmlElement* memory = nullptr;
    const XmlElement* core = nullptr;
    unsigned first_core = 0;
  };

  void visit(const XmlElement& object, Place place) {
    const std::string_view type = object.attribute("type");
    if (type.empty()) throw Flaw(object.position, "this object has no type");
    if (is_marked_as_gpu_memory(object)) return;
    const unsigned threads_before = machine_.cpu.threads;
    if (has_memory(object)) place.memory = &object;
    if (type == "Core") place.core = &object;
    if (type != "Bridge" && type != "PCIDev") place.first_core = machine_.cpu.cores;

    machine_.memory_bytes += number(object, "local_memory");
    if (type == "Package" || type == "Socket") ++machine_.cpu.packages;
    if (type == "NUMANode") add_numa_node(object);
    if (type == "PU") add_thread(place);
    if (type.ends_with("Cache") && type != "MemCache") add_cache(object);
    if (type == "PCIDev") add_pci_device(object, place);
    if (type == "OSDev") add_runtime_device(object);

    for (const auto* child : children(object, "object")) visit(*child, place);
    if (threads_before == 0 && machine_.cpu.threads > 0) cpu_facts_.push_back(&object);
  }

  /// A thread in no core, as a virtual machine may show, counts as one.
  void add_thread(const Place& place) {
    ++machine_.cpu.threads;
    if (std::exchange(last_core_, place.core) == place.core && place.core != nullptr) return;
    ++machine_.cpu.cores;
    ++cores_by_memory_[place.memory];
  }

  void add_numa_node(const XmlElement& node) {
    ++machine_.cpu.numa_nodes;
    if (node.attribute("cpuset") == "0x0" && kind_of_memory(node).empty()) {
      nodes_without_cores_.push_back(&node);
    }
  }

  void add_cache(const XmlElement& cache) {
    if (number(cache, "cache_type") == instruction_cache) return;
    const auto depth = static_cast<unsigned>(number(cache, "depth"));
    Cache& level = caches_[depth];
    level = {depth, level.count + 1, level.total_bytes + number(cache, "cache_size")};
  }

  static void add_gpu(std::vector<Gpu>& gpus, const Gpu& gpu, const XmlElement& device) {
    if (gpus.size() == most_gpus) {
      throw Flaw(device.position, "there are more than " + counted(most_gpus, "GPU"));
    }
    gpus.push_back(gpu);
  }

  void add_pci_device(const XmlElement& device, const Place& place) {
    machine_.shows_pci = true;
    auto gpu = gpu_on_pci(device, place.first_core);
    if (!gpu) return;
    const std::size_t partitions = gpu->vendor == GpuVendor::amd ? partitions_of(device) : 1;
    if (partitions > 1) gpu->card = nullptr;
    const std::size_t devices = gpu->card != nullptr ? gpu->card->devices : partitions;
    for (std::size_t part = 0; part < devices; ++part) add_gpu(machine_.gpus, *gpu, device);
  }

  void add_runtime_device(const XmlElement& device) {
    const std::string runtime = runtime_of(device);
    if (runtime != "CUDA" && runtime != "NVML" && runtime != "RSMI") return;
    const std::string model = info(device, "GPUModel");
    add_gpu(gpus_by_runtime_[runtime],
            {.vendor = runtime == "RSMI" ? GpuVendor::amd : GpuVendor::nvidia,
             .name = model.empty() ? "unnamed " + runtime + " device" : model,
             .arch = architectures().gpu_mentioned_in(model)},
            device);
  }

  /// Where PCI is hidden, only the runtimes show GPUs, and each of them shows them all.
  std::vector<Gpu> gpus_of_runtimes() const {
    auto by_runtime = gpus_by_runtime_;
    auto gpus = by_runtime[by_runtime.contains("NVML") ? "NVML" : "CUDA"];
    append(gpus, by_runtime["RSMI"]);
    return gpus;
  }

  std::string cpu_info(std::string_view key) const {
    for (const auto* owner : cpu_facts_) {
      if (auto value = info(*owner, key); !value.empty()) return value;
    }
    return {};
  }

  CpuIdentity identify_cpu() const {
    const auto numeric = [&](std::string_view key) {
      return std::strtoull(cpu_info(key).c_str(), nullptr, 0);
    };
    const std::string name = cpu_info("CPUModel");
    if (const auto implementer = cpu_info("CPUImplementer"); !implementer.empty()) {
      return {name, implementer, 0, numeric("CPUPart")};
    }
    return {name, cpu_info("CPUVendor"), numeric("CPUFamilyNumber"), numeric("CPUModelNumber")};
  }

  Machine machine_{.topology = {}, .cpu = {}, .gpus = {}, .shows_pci = false};
  Elements cpu_facts_;  // the objects that may describe the CPU, innermost first
  Elements nodes_without_cores_;
  const XmlElement* last_core_ = nullptr;
  std::map<const XmlElement*, unsigned> cores_by_memory_;
  std::map<unsigned, Cache> caches_;
  std::map<std::string, std::vector<Gpu>> gpus_by_runtime_;
};

}  // namespace

Machine parse_topology(std::string_view xml) {
  const XmlElement topology = parse_xml(xml);
  if (topology.name != "topology") throw Flaw(topology.position, "this is not an hwloc <topology>");
  if (const auto format = leading_number(topology.attribute("version")); format > newest_format) {
    throw Flaw(topology.position, fmt::format("its format is newer than {}", newest_format));
  }
  return Survey(topology).result();
}

}  // namespace kokkosctl
