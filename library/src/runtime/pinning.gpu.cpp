// The process's ledger of pinned host arrays, over the vendor's calls.
#include "runtime/driver.hpp"
#include "runtime/gpu_runtime.hpp"
#include "runtime/pin_ledger.hpp"

#include <unistd.h>

#include <tuple>

namespace Kokkos::detail {
namespace {

PinLedger* ledger = nullptr;  // never freed: other threads may drop their Views during finalize

// Several ranks may share a node, and the system cannot page out what is pinned.
std::size_t default_pinned_bytes() {
  return static_cast<std::size_t>(sysconf(_SC_PHYS_PAGES)) / 16 *
         static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
}

// A refusal, as of memory that the program has pinned itself, is not for its own checks to find.
bool accepted(driver::Status status) {
  if (status != driver::success) std::ignore = KOKKOSCTL_API(GetLastError)();
  return status == driver::success;
}

}  // namespace

void start_pinning(const BackendSettings& settings) {
  const auto pin = [](void* block, std::size_t bytes) {
    return accepted(KOKKOSCTL_API(HostRegister)(block, bytes, KOKKOSCTL_API(HostRegisterPortable)));
  };
  const auto unpin = [](void* block) { accepted(KOKKOSCTL_API(HostUnregister)(block)); };
  ledger = new PinLedger({pin, unpin}, settings.pinned_bytes.value_or(default_pinned_bytes()));
}

PinLedger& pin_ledger() { return *ledger; }

}  // namespace Kokkos::detail
