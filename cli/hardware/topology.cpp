// Turns hwloc's tree of objects into a Machine.
#include <hwloc.h>

#include <array>
#include <cstdio>
#include <map>
#include <memory>
#include <numeric>
#include <span>

#include "hardware/machine.hpp"

namespace kokkosctl {
namespace {

using Topology = std::unique_ptr<hwloc_topology, decltype(&hwloc_topology_destroy)>;
using Objects = std::vector<hwloc_obj_t>;

constexpr unsigned nvidia_pci_vendor = 0x10de;
constexpr unsigned amd_pci_vendor = 0x1002;
constexpr unsigned vga_class = 0x0300;
constexpr std::array gpu_classes{vga_class, 0x0302U, 0x0380U, 0x1200U};

void load_dump(const Topology& topology, const fs::path& file) {
  const std::string xml = read_text(file);
  // The job that made the dump may have been confined to a part of the node.
  hwloc_topology_set_flags(topology.get(), HWLOC_TOPOLOGY_FLAG_INCLUDE_DISALLOWED);
  const int size = static_cast<int>(xml.size() + 1);
  if (hwloc_topology_set_xmlbuffer(topology.get(), xml.c_str(), size) != 0 ||
      hwloc_topology_load(topology.get()) != 0) {
    throw UsageError(
        in_quotes(file) + " is not a whole XML topology that hwloc " HWLOC_VERSION " can read",
        "Make one on that machine with 'lstopo --whole-io node.xml'; with hwloc 3, "
        "add '--export-xml-flags v2'. HWLOC_XML_VERBOSE=1 shows where reading stops.");
  }
}

void load_this_machine(const Topology& topology) {
  // These plug-ins start GPU runtimes and open X displays, which hangs where a driver is broken.
  for (const char* plugin : {"cuda", "nvml", "rsmi", "levelzero", "opencl", "gl"}) {
    hwloc_topology_set_components(topology.get(), HWLOC_TOPOLOGY_COMPONENTS_FLAG_BLACKLIST, plugin);
  }
  if (hwloc_topology_load(topology.get()) != 0) {
    throw Error("hwloc cannot describe this machine", "Run 'lstopo' to see why.");
  }
}

Objects objects(const Topology& topology, hwloc_obj_type_t type) {
  Objects found;
  hwloc_obj_t object = nullptr;
  while ((object = hwloc_get_next_obj_by_type(topology.get(), type, object)) != nullptr) {
    found.push_back(object);
  }
  return found;
}

unsigned count(const Topology& topology, hwloc_obj_type_t type) {
  return static_cast<unsigned>(objects(topology, type).size());
}

std::string info(hwloc_obj_t object, const char* key) {
  const char* value = hwloc_obj_get_info_by_name(object, key);
  return value != nullptr ? trim(value) : "";
}

/// A fact about the first kind of core. On a hybrid CPU that is the least capable one.
std::string core_kind_info(const Topology& topology, std::string_view key) {
  unsigned count = 0;
  hwloc_info_s* facts = nullptr;
  if (hwloc_cpukinds_get_info(topology.get(), 0, nullptr, nullptr, &count, &facts, 0) != 0)
    return {};
  for (const auto& fact : std::span(facts, count)) {
    if (fact.name == key) return fact.value;
  }
  return {};
}

/// A fact about the CPU. hwloc attaches it to the package or the machine, unless cores differ in
/// it.
std::string cpu_info(const Topology& topology, const char* key) {
  for (auto* object = objects(topology, HWLOC_OBJ_PU).at(0); object; object = object->parent) {
    if (auto value = info(object, key); !value.empty()) return value;
  }
  return core_kind_info(topology, key);
}

CpuIdentity identify_cpu(const Topology& topology) {
  const auto number = [&](const char* key) {
    return std::strtoull(cpu_info(topology, key).c_str(), nullptr, 0);
  };
  const std::string name = cpu_info(topology, "CPUModel");
  if (const auto implementer = cpu_info(topology, "CPUImplementer"); !implementer.empty()) {
    return {name, implementer, 0, number("CPUPart")};
  }
  return {name, cpu_info(topology, "CPUVendor"), number("CPUFamilyNumber"),
          number("CPUModelNumber")};
}

std::vector<Cache> read_caches(const Topology& topology) {
  std::vector<Cache> levels;
  for (const auto type : {HWLOC_OBJ_L1CACHE, HWLOC_OBJ_L2CACHE, HWLOC_OBJ_L3CACHE,
                          HWLOC_OBJ_L4CACHE, HWLOC_OBJ_L5CACHE}) {
    Cache level;
    for (const auto* cache : objects(topology, type)) {
      level.level = cache->attr->cache.depth;
      level.count += 1;
      level.total_bytes += cache->attr->cache.size;
    }
    if (level.total_bytes > 0) levels.push_back(level);
  }
  return levels;
}

/// The cores in `set`, or its threads where a virtual machine shows no more than those.
Objects cores_in(const Topology& topology, hwloc_const_cpuset_t set) {
  Objects cores = objects(topology, HWLOC_OBJ_CORE);
  if (cores.empty()) cores = objects(topology, HWLOC_OBJ_PU);
  std::erase_if(cores, [&](auto* core) { return hwloc_bitmap_intersects(core->cpuset, set) == 0; });
  return cores;
}

/// Not every NUMA node is a domain: high-bandwidth, CXL and GPU memories have no cores of their
/// own.
std::vector<unsigned> read_domains(const Topology& topology) {
  std::map<hwloc_obj_t, unsigned> cores_under;
  for (auto* core : cores_in(topology, hwloc_topology_get_topology_cpuset(topology.get()))) {
    auto* holder = core;
    while (holder->memory_arity == 0 && holder->parent != nullptr) holder = holder->parent;
    ++cores_under[holder];
  }
  std::vector<unsigned> domains;
  domains.reserve(cores_under.size());
  for (const auto& domain : cores_under) domains.push_back(domain.second);
  std::sort(domains.begin(), domains.end());
  return domains;
}

Cpu read_cpu(const Topology& topology) {
  const CpuIdentity identity = identify_cpu(topology);
  Cpu cpu;
  cpu.model = identity.model_name;
  cpu.arch = architectures().cpu_identified_by(identity);
  cpu.isa = cpu.arch != nullptr ? cpu.arch->isa : cpu_info(topology, "Architecture");
  cpu.threads = count(topology, HWLOC_OBJ_PU);
  cpu.domains = read_domains(topology);
  cpu.cores = std::accumulate(cpu.domains.begin(), cpu.domains.end(), 0U);
  cpu.packages = std::max(1U, count(topology, HWLOC_OBJ_PACKAGE));
  cpu.numa_nodes = count(topology, HWLOC_OBJ_NUMANODE);
  cpu.caches = read_caches(topology);
  return cpu;
}

/// The model that a compute runtime (CUDA, NVML, RSMI, OpenCL) gave the PCI device, if one saw it.
std::string runtime_model(hwloc_obj_t device) {
  for (auto* child = device->io_first_child; child != nullptr; child = child->next_sibling) {
    if (auto model = info(child, "GPUModel"); !model.empty()) return model;
  }
  return {};
}

unsigned nearest_core(const Topology& topology, hwloc_obj_t device) {
  const auto* holder = hwloc_get_non_io_ancestor_obj(topology.get(), device);
  const Objects cores = cores_in(topology, holder->cpuset);
  return cores.empty() ? 0 : cores.front()->logical_index;
}

std::string name_by_pci_id(hwloc_obj_t device) {
  const auto& pci = device->attr->pcidev;
  if (auto name = info(device, "PCIDevice"); !name.empty()) return name;
  std::array<char, 32> name{};
  std::snprintf(name.data(), name.size(), "PCI device %04x:%04x", pci.vendor_id, pci.device_id);
  return name.data();
}

/// One for each PCI device, however many runtimes or partitions show beneath it.
std::vector<Gpu> gpus_on_pci(const Topology& topology) {
  std::vector<Gpu> gpus;
  for (auto* device : objects(topology, HWLOC_OBJ_PCI_DEVICE)) {
    const auto& pci = device->attr->pcidev;
    if (pci.vendor_id != nvidia_pci_vendor && pci.vendor_id != amd_pci_vendor) continue;
    if (!contains(gpu_classes, pci.class_id)) continue;

    Gpu gpu{.vendor = pci.vendor_id == amd_pci_vendor ? GpuVendor::amd : GpuVendor::nvidia,
            .name = runtime_model(device),
            .address = pci_address(pci.domain, pci.bus, pci.dev, pci.func),
            .nearest_core = nearest_core(topology, device)};
    gpu.arch = architectures().gpu_with_pci_id(gpu.vendor, pci.device_id);
    if (gpu.arch == nullptr) gpu.arch = architectures().gpu_mentioned_in(gpu.name);
    // A server's management chip may carry AMD's id; neither the table nor a runtime knows it.
    const bool known = gpu.arch != nullptr || !gpu.name.empty();
    if (gpu.vendor == GpuVendor::amd && pci.class_id == vga_class && !known) continue;

    gpu.card = find_card(gpu.arch, pci.device_id);
    if (gpu.name.empty()) gpu.name = gpu.card != nullptr ? gpu.card->title : name_by_pci_id(device);
    gpus.push_back(gpu);
  }
  // hwloc lists them by the cores that they are near. Drivers number them by address.
  std::sort(gpus.begin(), gpus.end(), [](auto& a, auto& b) { return a.address < b.address; });
  return gpus;
}

/// Where PCI is hidden, only the runtimes show GPUs, and each of them shows them all.
std::vector<Gpu> gpus_of_runtimes(const Topology& topology) {
  std::map<std::string, std::vector<Gpu>> by_runtime;
  for (auto* device : objects(topology, HWLOC_OBJ_OS_DEVICE)) {
    const std::string runtime = info(device, "Backend");
    if (runtime != "CUDA" && runtime != "NVML" && runtime != "RSMI") continue;
    const std::string model = info(device, "GPUModel");
    by_runtime[runtime].push_back({.vendor = runtime == "RSMI" ? GpuVendor::amd : GpuVendor::nvidia,
                                   .name = model,
                                   .arch = architectures().gpu_mentioned_in(model)});
  }
  auto gpus = by_runtime[by_runtime.contains("NVML") ? "NVML" : "CUDA"];
  append(gpus, by_runtime["RSMI"]);
  return gpus;
}

}  // namespace

Machine read_topology(const fs::path& file) {
  hwloc_topology_t handle = nullptr;
  if (hwloc_topology_init(&handle) != 0) throw std::bad_alloc();
  const Topology topology(handle, hwloc_topology_destroy);
  hwloc_topology_set_io_types_filter(handle, HWLOC_TYPE_FILTER_KEEP_IMPORTANT);
  if (file.empty()) {
    load_this_machine(topology);
  } else {
    load_dump(topology, file);
  }

  Machine machine{file, read_cpu(topology), hwloc_get_root_obj(handle)->total_memory,
                  gpus_on_pci(topology)};
  if (machine.gpus.empty()) machine.gpus = gpus_of_runtimes(topology);
  machine.shows_pci = count(topology, HWLOC_OBJ_PCI_DEVICE) > 0;
  return machine;
}

}  // namespace kokkosctl
