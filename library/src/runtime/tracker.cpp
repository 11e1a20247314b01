// The reference counting behind Tracker.
#include <kokkos/runtime/host_thread.hpp>
#include <kokkos/runtime/observer.hpp>

#include "runtime/record.hpp"

namespace Kokkos::detail {

// A GPU never touches a count, not even for a View that came to it as the bytes of an owner.
std::uintptr_t Tracker::share(std::uintptr_t bits) noexcept {
  const std::uintptr_t borrowed = bits & ~owner_bit;
  auto* const record = reinterpret_cast<Record*>(borrowed);  // NOLINT(performance-no-int-to-ptr)
  BorrowScope* const scope = this_host_thread().borrow_scope;
  if (scope && scope->watcher_) scope->watcher_(*scope, *record);
  if (scope || observer::on_device()) return borrowed;
  record->references_.fetch_add(1, std::memory_order_relaxed);
  return bits;
}

void Tracker::release(std::uintptr_t bits) noexcept {
  if (observer::on_device()) return;
  auto* const record = reinterpret_cast<Record*>(bits & ~owner_bit);  // NOLINT(*-no-int-to-ptr)
  if (record->references_.fetch_sub(1, std::memory_order_acq_rel) == 1) delete record;
}

int Tracker::use_count() const {
  return record() ? record()->references_.load(std::memory_order_relaxed) : 0;
}

BorrowScope::BorrowScope(Watcher watcher) noexcept
    : watcher_(watcher), outer_(this_host_thread().borrow_scope) {
  this_host_thread().borrow_scope = this;
}
BorrowScope::~BorrowScope() { this_host_thread().borrow_scope = outer_; }

}  // namespace Kokkos::detail
