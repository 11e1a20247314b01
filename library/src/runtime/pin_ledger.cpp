// Counts the traffic of each large host array, and pins and unpins it.
#include "runtime/pin_ledger.hpp"

#include <iterator>

namespace Kokkos::detail {

void PinLedger::add(void* block, std::size_t bytes) {
  const std::scoped_lock guard(lock_);
  blocks_.emplace(static_cast<char*>(block), Block{bytes});
}

void PinLedger::remove(void* block) {
  const std::scoped_lock guard(lock_);
  if (const auto entry = blocks_.extract(static_cast<char*>(block)))
    unpin(entry.key(), entry.mapped());
}

void PinLedger::remove_all() {
  const std::scoped_lock guard(lock_);
  for (const auto& [start, block] : blocks_) unpin(start, block);
  blocks_.clear();
}

void PinLedger::unpin(char* start, const Block& block) {
  if (block.state != State::pinned) return;
  driver_.unpin(start);
  pinned_bytes_ -= block.bytes;
}

bool PinLedger::note_copy(const void* address, std::size_t bytes) {
  const auto* const first = static_cast<const char*>(address);
  const std::scoped_lock guard(lock_);
  const auto after = blocks_.upper_bound(first);
  if (after == blocks_.begin()) return false;
  auto& [start, block] = *std::prev(after);
  if (!std::less<>()(first, start + block.bytes)) return false;

  // A block is a little larger than its array, so the last copy need only be half of one.
  block.copied += bytes;
  const bool earned = block.copied + block.bytes / 2 >= copies_before_pinning * block.bytes;
  if (block.state == State::pageable && earned && block.bytes <= bound_ - pinned_bytes_) {
    block.state = driver_.pin(start, block.bytes) ? State::pinned : State::refused;
    if (block.state == State::pinned) pinned_bytes_ += block.bytes;
  }
  return block.state == State::pinned;
}

}  // namespace Kokkos::detail
