// Makes small hwloc dumps of made-up machines.
#pragma once

#include <string>

namespace kokkosctl {

std::string info(const std::string& name, const std::string& value);
std::string x86(const std::string& vendor, int family, int model);

inline const std::string zen3 = x86("AuthenticAMD", 25, 1) + info("CPUModel", "AMD EPYC 7763  ");

/// A GPU as one compute runtime, such as "CUDA" or "RSMI", shows it.
std::string runtime_device(const std::string& runtime, const std::string& model);

/// `kind` is the class and the ids, as in "0302 [10de:2330]".
std::string pci_device(int slot, const std::string& kind, const std::string& children = {});

/// One package with 8 GiB, 32 MiB of L3 cache and two cores of two threads. `cpu` holds the
/// package's facts, and `trailer` follows the tree of objects.
std::string topology(const std::string& cpu, const std::string& devices = {},
                     const std::string& trailer = {});

/// Two Zen 3 packages of two cores, each with its own memory and devices. The first has a second
/// memory beside it.
std::string two_sockets(const std::string& first_devices, const std::string& second_devices);

}  // namespace kokkosctl
