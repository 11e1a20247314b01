// The cache's policy: size classes, reuse of the newest block, eviction of the oldest.
#include "runtime/block_cache.hpp"

#include <algorithm>
#include <bit>

namespace Kokkos::detail {
namespace {

// Keeps the search in allocate() short.
constexpr std::size_t most_blocks = 512;

}  // namespace

// Sixteen classes to each doubling waste at most a sixteenth. Blocks that are too large to be
// cached are not rounded at all, so a program that fills the GPU with them loses nothing.
std::size_t BlockCache::size_class(std::size_t bytes) const {
  if (!cacheable(bytes)) return bytes;
  const std::size_t step = std::max<std::size_t>(std::bit_floor(bytes) / 16, 512);
  return (bytes + step - 1) / step * step;
}

void* BlockCache::allocate(std::size_t bytes) {
  const std::size_t size = size_class(bytes);
  const std::scoped_lock guard(lock_);
  void* address = take_idle(size);
  if (!address) address = source_.allocate(size);
  if (!address) {
    shrink_to(0, 0);
    address = source_.allocate(size);
  }
  if (address && cacheable(bytes)) {
    lent_bytes_ += size;
    most_lent_bytes_ = std::max(most_lent_bytes_, lent_bytes_);
  }
  return address;
}

void BlockCache::free(void* address, std::size_t bytes) {
  if (!cacheable(bytes)) return source_.free(address, bytes);
  const std::size_t size = size_class(bytes);
  const std::scoped_lock guard(lock_);
  idle_.push_back({address, size});
  idle_bytes_ += size;
  lent_bytes_ -= size;
  // Where sizes keep changing, old blocks are never asked for again. So the cache also stays in
  // proportion to the most that the program has had in use at once.
  shrink_to(std::min(bound_, 2 * most_lent_bytes_), most_blocks);
}

void* BlockCache::take_idle(std::size_t size) {
  const auto found = std::find_if(idle_.rbegin(), idle_.rend(),
                                  [&](const Block& block) { return block.bytes == size; });
  if (found == idle_.rend()) return nullptr;
  void* const address = found->address;
  idle_bytes_ -= size;
  idle_.erase(std::next(found).base());
  return address;
}

void BlockCache::empty() {
  const std::scoped_lock guard(lock_);
  shrink_to(0, 0);
}

void BlockCache::shrink_to(std::size_t bytes, std::size_t blocks) {
  while (idle_bytes_ > bytes || idle_.size() > blocks) {
    source_.free(idle_.front().address, idle_.front().bytes);
    idle_bytes_ -= idle_.front().bytes;
    idle_.erase(idle_.begin());
  }
}

}  // namespace Kokkos::detail
