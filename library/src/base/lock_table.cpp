// The host's table of spin locks.
#include <kokkos/base/lock_table.hpp>
#include <kokkos/base/suspension.hpp>

#include <atomic>

namespace Kokkos::detail {
namespace {

// A cache line each, so that threads which hold different locks do not slow each other.
struct alignas(64) Lock {
  std::atomic<bool> held{false};
};

constexpr int lock_bits = 12;
constinit Lock locks[1 << lock_bits];

// A lock is held for nanoseconds. After this many looks its holder has probably lost its core.
constexpr int looks_before_yielding = 1000;

}  // namespace

HostLock::HostLock(const void* address) : index_(lock_index(address, lock_bits)) {
  std::atomic<bool>& held = locks[index_].held;
  while (held.exchange(true, std::memory_order_acquire))
    for (Patience patience(looks_before_yielding); held.load(std::memory_order_relaxed);)
      patience.wait();
}

HostLock::~HostLock() { locks[index_].held.store(false, std::memory_order_release); }

}  // namespace Kokkos::detail
