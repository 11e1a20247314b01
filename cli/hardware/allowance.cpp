// Reads the process's limits from Linux.
#include "hardware/allowance.hpp"

#include <sched.h>

#include <set>
#include <thread>

#include "base/text.hpp"

namespace kokkosctl {
namespace {

/// Our control group and those above it, since the tightest limit may be on any of them.
/// `controller` is its name in version 1; version 2 has one tree, without a name.
std::vector<fs::path> control_groups(const fs::path& root, const std::string& controller) {
  std::vector<fs::path> folders;
  for (const auto& line : split(read_file_or_nothing(root / "proc/self/cgroup"), '\n')) {
    const Strings fields = split(line, ':');  // id, controllers (empty in version 2), path
    const bool version_1 = fields.size() > 2;
    if (version_1 && !contains(split(fields[1], ','), controller)) continue;
    folders.push_back(root / "sys/fs/cgroup" / (version_1 ? controller : ""));
    for (const auto& part : split(fields.back(), '/')) folders.push_back(folders.back() / part);
  }
  return folders;
}

unsigned threads_in_affinity_mask() {
  cpu_set_t mask;
  if (sched_getaffinity(0, sizeof mask, &mask) != 0) return std::thread::hardware_concurrency();
  return static_cast<unsigned>(CPU_COUNT(&mask));
}

}  // namespace

unsigned available_threads(const fs::path& root) {
  std::uint64_t threads = threads_in_affinity_mask();
  for (const auto& group : control_groups(root, "cpu")) {
    const Strings share = split(read_file_or_nothing(group / "cpu.max") +
                                    read_file_or_nothing(group / "cpu.cfs_quota_us") + " " +
                                    read_file_or_nothing(group / "cpu.cfs_period_us"),
                                ' ');
    if (share.size() != 2) continue;
    const auto quota = leading_number(share[0]);
    const auto period = leading_number(share[1]);
    if (quota && period) threads = std::min(threads, (*quota + *period - 1) / *period);
  }
  return std::max(1U, static_cast<unsigned>(threads));
}

std::uint64_t available_memory(const fs::path& root) {
  const auto kib = word_after(read_file_or_nothing(root / "proc/meminfo"), "MemAvailable:");
  std::uint64_t bytes = leading_number(kib).value_or(0) << 10;
  for (const auto& group : control_groups(root, "memory")) {
    for (const char* limit : {"memory.max", "memory.limit_in_bytes"}) {
      bytes = std::min(bytes, leading_number(read_file_or_nothing(group / limit)).value_or(bytes));
    }
  }
  return bytes;
}

std::string cpu_fingerprint(const fs::path& root) {
  const std::set<std::string> keys{"vendor_id",
                                   "cpu family",
                                   "model",
                                   "flags",  // x86
                                   "CPU implementer",
                                   "CPU part",
                                   "Features",  // Arm
                                   "cpu",
                                   "isa"};  // POWER and RISC-V
  std::set<std::string> facts;              // each once, so that the number of cores plays no part
  for (const auto& line : split(read_file_or_nothing(root / "proc/cpuinfo"), '\n')) {
    if (keys.contains(trim(line.substr(0, line.find(':'))))) facts.insert(line);
  }
  return join({facts.begin(), facts.end()}, "\n");
}

}  // namespace kokkosctl
