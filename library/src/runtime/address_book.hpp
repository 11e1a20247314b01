// Finds an allocation by an address within it.
#pragma once

#include "runtime/allocation_record.hpp"

#include <functional>
#include <iterator>
#include <map>
#include <mutex>
#include <utility>

namespace Kokkos::detail {

// `Pointer` points to an Allocation, and decides whether the book owns it.
template <class Pointer>
class AddressBook {
 public:
  void add(Pointer allocation) {
    const void* const address = allocation->data;
    const std::scoped_lock guard(lock_);
    entries_.emplace(address, std::move(allocation));
  }

  // Null if the address is within none of the allocations.
  const Allocation* containing(const void* address) {
    const std::scoped_lock guard(lock_);
    const auto next = entries_.upper_bound(address);
    if (next == entries_.begin()) return nullptr;
    const Allocation& block = *std::prev(next)->second;
    const char* const end = static_cast<const char*>(block.data) + block.bytes;
    return std::less<>()(address, end) ? &block : nullptr;
  }

  // Null if no allocation starts at the address.
  Pointer remove(const void* address) {
    const std::scoped_lock guard(lock_);
    auto entry = entries_.extract(address);
    return entry ? std::move(entry.mapped()) : nullptr;
  }

 private:
  std::mutex lock_;
  std::map<const void*, Pointer> entries_;
};

}  // namespace Kokkos::detail
