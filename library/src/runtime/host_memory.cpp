// Places arrays in host memory.
#include "runtime/host_memory.hpp"

#include <kokkos/runtime/observer.hpp>

#include "runtime/block_cache.hpp"
#include "runtime/gpu_runtime.hpp"
#include "runtime/instances.hpp"
#include "runtime/pin_ledger.hpp"

#include <sys/mman.h>

#include <atomic>
#include <cstdint>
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

// Large blocks stay out of the C library's heap, where a small block above a freed large one would
// keep it resident. Each starts on a huge page.
void* map_block(std::size_t bytes) {
  const std::size_t room = round_up(bytes, largest_small_page) + huge_page;
  void* const mapped =
      mmap(nullptr, room, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (mapped == MAP_FAILED) return nullptr;
  const auto address = reinterpret_cast<std::uintptr_t>(mapped);
  const std::size_t before = round_up(address, huge_page) - address;
  char* const base = static_cast<char*>(mapped) + before;
  if (before > 0) munmap(mapped, before);
  munmap(base + room - huge_page, huge_page - before);
  return base;
}

void unmap_block(void* base, std::size_t bytes) {
  munmap(base, round_up(bytes, largest_small_page));
}

// Without it, a temporary View in a time loop would fault all of its pages in at every step. Never
// destroyed: Views may be static too.
BlockCache& large_blocks() {
  constexpr std::size_t bound = observer::enabled ? 0 : std::size_t{128} << 20;
  static auto* const cache = new BlockCache({map_block, unmap_block}, bound);
  return *cache;
}

}  // namespace

HostBlock::HostBlock(std::size_t bytes, std::size_t alignment) {
  if (bytes < 2 * huge_page || alignment > huge_page) {
    base_ = aligned_block(bytes, alignment);
    if (!base_) {
      empty_host_cache();
      base_ = aligned_block(bytes, alignment);
    }
    data_ = base_;
    return;
  }
  const std::size_t room =
      round_up(bytes + round_up(stagger_positions * stagger_step, alignment), largest_small_page);
  base_ = large_blocks().allocate(room);
  if (!base_) return;
  data_ = static_cast<char*>(base_) + round_up(next_stagger(), alignment);
  mapped_bytes_ = room;
  if constexpr (has_gpu) pin_ledger().add(base_, room);
}

HostBlock::~HostBlock() {
  if (mapped_bytes_ == 0) {
    std::free(base_);
    return;
  }
  if constexpr (has_gpu) pin_ledger().remove(base_);
  large_blocks().free(base_, mapped_bytes_);
  if (!running()) empty_host_cache();
}

HostBlock& HostBlock::operator=(HostBlock&& other) noexcept {
  std::swap(base_, other.base_);
  std::swap(data_, other.data_);
  std::swap(mapped_bytes_, other.mapped_bytes_);
  return *this;
}

void HostBlock::use_huge_pages() const {
#ifdef MADV_HUGEPAGE
  if (mapped_bytes_ > 0) madvise(base_, mapped_bytes_ / huge_page * huge_page, MADV_HUGEPAGE);
#endif
}

void empty_host_cache() { large_blocks().empty(); }

}  // namespace Kokkos::detail
