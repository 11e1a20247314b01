// The XML of made-up machines.
#include "topologies.hpp"

namespace kokkosctl {
namespace {

std::string object(const std::string& type, const std::string& attributes,
                   const std::string& children = {}) {
  return "<object type=\"" + type + "\" " + attributes + ">\n" + children + "</object>\n";
}

std::string on(const std::string& mask, int index = 0, const std::string& nodes = "0x1") {
  return "os_index=\"" + std::to_string(index) + "\" cpuset=\"" + mask + "\" complete_cpuset=\"" +
         mask + "\" nodeset=\"" + nodes + "\" complete_nodeset=\"" + nodes + "\" ";
}

std::string document(const std::string& nodes, const std::string& contents,
                     const std::string& trailer) {
  return "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<!DOCTYPE topology SYSTEM \"hwloc2.dtd\">\n"
         "<topology version=\"2.0\">\n" +
         object("Machine",
                on("0xf", 0, nodes) + R"(allowed_cpuset="0xf" allowed_nodeset=")" + nodes + "\"",
                contents) +
         trailer + "</topology>\n";
}

}  // namespace

std::string info(const std::string& name, const std::string& value) {
  return "<info name=\"" + name + "\" value=\"" + value + "\"/>\n";
}

std::string x86(const std::string& vendor, int family, int model) {
  return info("CPUVendor", vendor) + info("CPUFamilyNumber", std::to_string(family)) +
         info("CPUModelNumber", std::to_string(model));
}

std::string runtime_device(const std::string& runtime, const std::string& model) {
  return object("OSDev", R"(name="gpu" osdev_type="5")",
                info("Backend", runtime) + info("GPUModel", model));
}

std::string pci_device(int slot, const std::string& kind, const std::string& children) {
  return object("PCIDev",
                "pci_busid=\"0000:00:0" + std::to_string(slot) + ".0\" pci_type=\"" + kind +
                    " [0000:0000] 00\"",
                children);
}

std::string topology(const std::string& cpu, const std::string& devices,
                     const std::string& trailer) {
  const std::string cores =
      object("Core", on("0x3", 0), object("PU", on("0x1", 0)) + object("PU", on("0x2", 1))) +
      object("Core", on("0xc", 1), object("PU", on("0x4", 2)) + object("PU", on("0x8", 3)));
  const std::string all = on("0xf");
  const std::string package = object(
      "Package", all,
      cpu + object("NUMANode", all + R"(local_memory="8589934592")") +
          object("L3Cache", all + R"(cache_size="33554432" depth="3" cache_type="0")", cores));
  return document("0x1", package + devices, trailer);
}

std::string two_sockets(const std::string& first_devices, const std::string& second_devices) {
  const auto core = [](const std::string& mask, int index, const std::string& nodes) {
    return object("Core", on(mask, index, nodes), object("PU", on(mask, index, nodes)));
  };
  const std::string first = zen3 + object("NUMANode", on("0x3", 0, "0x1")) +
                            object("NUMANode", on("0x3", 2, "0x4")) + core("0x1", 0, "0x5") +
                            core("0x2", 1, "0x5") + first_devices;
  const std::string second = zen3 + object("NUMANode", on("0xc", 1, "0x2")) +
                             core("0x4", 2, "0x2") + core("0x8", 3, "0x2") + second_devices;
  return document("0x7",
                  object("Package", on("0x3", 0, "0x5"), first) +
                      object("Package", on("0xc", 1, "0x2"), second),
                  "");
}

}  // namespace kokkosctl
