// Reads the process's limits from Linux.
#include "hardware/allowance.hpp"

#include <sched.h>

#include <set>
#include <thread>

#include "base/text.hpp"
#include "src/runtime/cgroups.hpp"

namespace kokkosctl {
namespace {

unsigned threads_in_affinity_mask() {
  cpu_set_t mask;
  if (sched_getaffinity(0, sizeof mask, &mask) != 0) return std::thread::hardware_concurrency();
  return static_cast<unsigned>(CPU_COUNT(&mask));
}

}  // namespace

unsigned available_threads(const fs::path& root) {
  const unsigned threads = std::max(1U, threads_in_affinity_mask());
  const auto quota = Kokkos::detail::cgroup_quota(root);
  return quota ? std::min(threads, static_cast<unsigned>(*quota)) : threads;
}

std::uint64_t available_memory(const fs::path& root) {
  const auto kib = word_after(read_file_or_nothing(root / "proc/meminfo"), "MemAvailable:");
  std::uint64_t bytes = leading_number(kib).value_or(0) << 10;
  for (const fs::path group : Kokkos::detail::cgroup_folders(root, "memory")) {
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
