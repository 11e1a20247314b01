// The device that the Checked back end plays: its instances, who is running on it, and its poison.
#include <kokkos/base/error.hpp>
#include <kokkos/runtime/hooks.hpp>

#include "runtime/checked.hpp"
#include "runtime/host_instance.hpp"

#include <cstdint>
#include <cstring>
#include <ostream>
#include <utility>

namespace Kokkos::detail {

constinit thread_local const char* hooks::launched = nullptr;

namespace checked {

constinit thread_local bool on_device = false;

namespace {

thread_local const Kernel* innermost = nullptr;

void enter(const Kernel* kernel) {
  innermost = kernel;
  on_device = kernel && kernel->backend == Backend::checked;
}

// One host thread does all the work, so that its order is the same in every run. The concurrency is
// that of the largest team, whose threads are all under way at once.
class CheckedInstance final : public HostInstance {
 public:
  CheckedInstance() : HostInstance(Backend::checked, largest_team) {}

  void describe(std::ostream& out, bool /*verbose*/) const override {
    out << "Checked: one host thread acts as a device, with teams of up to " << largest_team
        << '\n';
  }

 private:
  int available_workers() const override { return 1; }
};

}  // namespace

HostInstance* new_instance() { return new CheckedInstance; }

void poison(void* memory, std::size_t bytes) {
  constexpr std::uint64_t pattern = 0x7FFA5A5A7FFA5A5A;
  char* next = static_cast<char*>(memory);
  for (; bytes >= sizeof pattern; bytes -= sizeof pattern, next += sizeof pattern)
    std::memcpy(next, &pattern, sizeof pattern);
  if (bytes > 0) std::memcpy(next, &pattern, bytes);
}

const Kernel* running_kernel() { return innermost; }

std::string running_code() {
  if (!innermost) return "host code";
  const bool unlabelled = *innermost->label == '\0' && innermost->signature;
  return "kernel \"" + (unlabelled ? hooks::kernel_name(innermost->signature) : innermost->label) +
         "\" on " + name_of(innermost->backend);
}

void require_host(const char* action, const char* label) {
  if (on_device)
    abort_with("Kokkos: %s tried to %s \"%s\". On a GPU, only host code can.",
               running_code().c_str(), action, label);
}

Inside::Inside(Backend backend, const char* label)
    : kernel_{backend, label, std::exchange(hooks::launched, nullptr)} {
  require_host("launch", label);
  enter(&kernel_);
}

Inside::Inside(const Inside* launcher) : kernel_(launcher->kernel_) { enter(&kernel_); }

Inside::~Inside() { enter(outer_); }

}  // namespace checked
}  // namespace Kokkos::detail
