// The reference counting behind Tracker.
#include <kokkos/runtime/observer.hpp>

#include "runtime/record.hpp"

namespace Kokkos::detail {
namespace {

thread_local int borrow_scopes = 0;

}  // namespace

// A GPU never touches a count, not even for a View that came to it as the bytes of an owner.
std::uintptr_t Tracker::share(std::uintptr_t bits) noexcept {
  const std::uintptr_t borrowed = bits & ~owner_bit;
  if (borrow_scopes > 0 || observer::on_device()) return borrowed;
  // NOLINTNEXTLINE(performance-no-int-to-ptr)
  reinterpret_cast<Record*>(borrowed)->references_.fetch_add(1, std::memory_order_relaxed);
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

BorrowScope::BorrowScope() noexcept { ++borrow_scopes; }
BorrowScope::~BorrowScope() { --borrow_scopes; }

}  // namespace Kokkos::detail
