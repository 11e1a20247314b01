// Places arrays in host memory.
#include "runtime/host_memory.hpp"

#include "runtime/block_cache.hpp"
#include "runtime/checked.hpp"
#include "runtime/gpu_runtime.hpp"
#include "runtime/pin_ledger.hpp"

#include <sys/mman.h>

#include <atomic>
#include <cstdlib>

namespace Kokkos::detail {
namespace {

constexpr std::size_t huge_page = std::size_t{2} << 20;
constexpr std::size_t largest_small_page = std::size_t{64} << 10;

// Arrays that all start on a huge page put equal indices in the same cache set, and a loop over
// several of them evicts its own data. Each large array starts a page and some lines further on.
constexpr std::size_t stagger_step = 4096 + 5 * 64;
constexpr std::size_t stagger_positions = 16;

std::size_t next_stagger() {
  static std::atomic<std::size_t> count{0};
  return count++ % stagger_positions * stagger_step;
}

std::size_t round_up(std::size_t value, std::size_t unit) {
  return (value + unit - 1) / unit * unit;
}

void* aligned_block(std::size_t bytes, std::size_t alignment) {
  void* base = nullptr;
  return posix_memalign(&base, alignment, bytes) == 0 ? base : nullptr;
}

void* huge_block(std::size_t bytes) {
  void* const base = aligned_block(bytes, huge_page);
#ifdef MADV_HUGEPAGE
  if (base) madvise(base, bytes / huge_page * huge_page, MADV_HUGEPAGE);
#endif
  return base;
}

// The C library hands such blocks straight back to the system, so a temporary View in a time loop
// would fault all of its pages in at every step. Never destroyed: Views may be static too.
BlockCache& large_blocks() {
  constexpr std::size_t bound = has_checked ? 0 : std::size_t{256} << 20;
  static auto* const cache =
      new BlockCache({huge_block, [](void* base) { std::free(base); }}, bound);
  return *cache;
}

}  // namespace

HostBlock allocate_host(std::size_t bytes, std::size_t alignment) {
  if (bytes < 2 * huge_page || alignment > huge_page) {
    void* const base = aligned_block(bytes, alignment);
    return {base, base};
  }
  const std::size_t room =
      round_up(bytes + round_up(stagger_positions * stagger_step, alignment), largest_small_page);
  auto* const base = static_cast<char*>(large_blocks().allocate(room));
  if (!base) return {};
  if constexpr (has_gpu) pin_ledger().add(base, room);
  return {base, base + round_up(next_stagger(), alignment), room};
}

void free_host(const HostBlock& block) {
  if (block.large_bytes == 0) return std::free(block.base);
  if constexpr (has_gpu) pin_ledger().remove(block.base);
  large_blocks().free(block.base, block.large_bytes);
}

void empty_host_cache() { large_blocks().empty(); }

}  // namespace Kokkos::detail
