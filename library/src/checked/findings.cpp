// Writes findings down, and knows which labels are excused.
#include "checked/findings.hpp"

#include <kokkos/backends/checked.hpp>
#include <kokkos/base/error.hpp>

#include "checked/device.hpp"

#include <dlfcn.h>
#include <execinfo.h>
#include <link.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <mutex>
#include <sstream>

namespace Kokkos::detail::checked {
namespace {

// Never destroyed, as a program may launch kernels at exit.
struct Ledger {
  static Ledger& get() {
    static auto* const ledger = new Ledger;
    return *ledger;
  }

  Ledger() {
    if (const char* given = std::getenv("KOKKOSCTL_CHECK_DIR")) folder = given;
    const char* given = std::getenv("KOKKOSCTL_CHECK_EXCUSE");
    std::istringstream lines(given ? given : "");
    for (std::string line; std::getline(lines, line);) excuses.push_back(line);
  }

  std::mutex lock;
  std::string folder;
  std::vector<std::string> excuses;
};

bool is_excused(const std::string& label) {
  Ledger& ledger = Ledger::get();
  const std::scoped_lock guard(ledger.lock);
  return !label.empty() &&
         std::any_of(ledger.excuses.begin(), ledger.excuses.end(), [&](std::string_view excuse) {
           return excuse.ends_with('*') ? label.starts_with(excuse.substr(0, excuse.size() - 1))
                                        : label == excuse;
         });
}

// "OFFSET FILE", for an address within the call that returns to `address`.
std::string frame_text(const void* address) {
  Dl_info symbol;
  link_map* module = nullptr;
  if (dladdr1(address, &symbol, reinterpret_cast<void**>(&module), RTLD_DL_LINKMAP) == 0) return "";
  std::error_code gone;
  const auto file =
      std::filesystem::canonical(*module->l_name != '\0' ? module->l_name : "/proc/self/exe", gone);
  const auto offset = reinterpret_cast<std::uintptr_t>(address) - 1 - module->l_addr;
  return std::to_string(offset) + " " + file.string();
}

void record(const Finding& finding) {
  write_record({{"kind", finding.kind},
                {"problem", finding.problem},
                {"fix", finding.fix},
                {"view", finding.view},
                {"index", finding.index},
                {"kernel", finding.kernel}},
               finding.places);
}

}  // namespace

Stack current_stack(const void* innermost) {
  std::array<void*, 48> frames{};
  const auto end = frames.begin() + backtrace(frames.data(), frames.size());
  const auto found = std::find(frames.begin(), end, innermost);
  return Stack(found == end ? frames.begin() : found, end);
}

bool is_recorded() { return !Ledger::get().folder.empty(); }

void write_record(Fields fields, const std::vector<Place>& places) {
  for (const Place& place : places) {
    fields.emplace_back("place", place.role);
    for (const void* address : place.stack) fields.emplace_back("frame", frame_text(address));
  }
  std::string text;
  for (const auto& [key, value] : fields) text.append(key).append("=").append(value) += '\0';

  std::array<char, 256> host{};
  gethostname(host.data(), host.size() - 1);
  Ledger& ledger = Ledger::get();
  const std::string path = ledger.folder + "/" + host.data() + "-" + std::to_string(getpid());
  const std::scoped_lock guard(ledger.lock);
  if (!(std::ofstream(path, std::ios::app) << text << '\0' << std::flush))
    abort_with("Kokkos: cannot write what Checked has found to %s.", path.c_str());
}

void submit(const Finding& finding) {
  if (is_excused(finding.view) || is_excused(finding.kernel)) return;
  if (is_recorded()) return record(finding);
  std::fprintf(stderr,
               "Kokkos check (%s): %s View \"%s\"%s, kernel \"%s\". %s For the source lines, use "
               "kokkosctl check.\n",
               finding.kind, finding.problem.c_str(), finding.view.c_str(), finding.index.c_str(),
               finding.kernel.c_str(), finding.fix.c_str());
}

void stop_at(Finding finding, const std::string& message) {
  const tracer::Muted muted;
  if constexpr (tracer::enabled) tracer::before_stop();
  if (is_recorded()) {
    finding.kernel = running_kernel();
    finding.places.push_back({"at", current_stack()});
    record(finding);
  }
  abort_with("%s", message.c_str());
}

}  // namespace Kokkos::detail::checked

void Kokkos::Experimental::excuse_from_checks(detail::Label label) {
  auto& ledger = detail::checked::Ledger::get();
  const std::scoped_lock guard(ledger.lock);
  ledger.excuses.emplace_back(label.c_str());
}
