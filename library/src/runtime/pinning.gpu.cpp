// The process's ledger of pinned host arrays, over the vendor's calls.
#include "runtime/driver.hpp"
#include "runtime/gpu_runtime.hpp"
#include "runtime/pin_ledger.hpp"

namespace Kokkos::detail {
namespace {

PinLedger* ledger = nullptr;  // never freed: other threads may drop their Views during finalize

}  // namespace

void start_pinning(const BackendSettings& settings) {
  ledger = new PinLedger({driver::pin, driver::unpin}, settings.pinned_bytes);
}

PinLedger& pin_ledger() { return *ledger; }

}  // namespace Kokkos::detail
