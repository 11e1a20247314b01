// MemoryPool: an allocator that kernels can call, on any back end. No thread waits for another.
//
// The pool is cut into superblocks. Each is cut into blocks of one size, a power of two, which is
// chosen when its first block is taken and is free to change once it is empty again.
#pragma once

#include <kokkos/base/atomics.hpp>
#include <kokkos/base/bits.hpp>
#include <kokkos/base/error.hpp>
#include <kokkos/runtime/space_traits.hpp>

#include <cstddef>
#include <cstdint>
#include <iosfwd>

namespace Kokkos {
namespace detail {

// An "order" is the logarithm of a size to base 2.
class Pool {
 public:
  // "Reserved" is what is free in superblocks that are in use, and so is tied to one block size.
  struct usage_statistics {
    std::size_t capacity_bytes, superblock_bytes, max_block_bytes, min_block_bytes;
    std::size_t capacity_superblocks, consumed_superblocks;
    std::size_t consumed_blocks, consumed_bytes;
    std::size_t reserved_blocks, reserved_bytes;
  };

  KOKKOS_FUNCTION std::size_t capacity() const noexcept { return superblocks_ << super_order_; }
  KOKKOS_FUNCTION std::size_t min_block_size() const noexcept { return size_of(min_order_); }
  KOKKOS_FUNCTION std::size_t max_block_size() const noexcept { return size_of(max_order_); }
  KOKKOS_FUNCTION int number_of_superblocks() const noexcept {
    return static_cast<int>(superblocks_);
  }

  // The size of the block that a request gets, or 0 if it is too large.
  KOKKOS_FUNCTION std::size_t allocate_block_size(std::size_t bytes) const noexcept {
    return bytes > max_block_size() ? 0 : size_of(order_for(bytes));
  }

  // Null if no block is free. A block that another thread is freeing meanwhile may be missed, which
  // is what further attempts are for.
  KOKKOS_FUNCTION void* allocate(std::size_t bytes, int attempts = 1) const noexcept {
    if (bytes == 0) return nullptr;
    if (bytes > max_block_size())
      Kokkos::abort("Kokkos::MemoryPool: the request is larger than the pool's largest block.");
    void* block = nullptr;
    for (; !block && attempts > 0 && superblocks_ > 0; --attempts) block = find(order_for(bytes));
    return block;
  }

  // Aborts unless the address is null, or a block of this pool that is in use.
  KOKKOS_FUNCTION void deallocate(void* address, std::size_t /*bytes*/) const noexcept {
    if (!address) return;
    const std::size_t offset =
        reinterpret_cast<std::uintptr_t>(address) - reinterpret_cast<std::uintptr_t>(blocks_);
    if (offset >= capacity()) Kokkos::abort("Kokkos::MemoryPool: the address is not in this pool.");
    const std::size_t super = offset >> super_order_;
    const unsigned order = order_in(atomic_load(states_ + super));
    const std::size_t block = offset % size_of(super_order_) >> order;
    const Word bit = Word{1} << block % word_bits;
    memory_fence();
    if (offset % size_of(order) != 0 || !(atomic_fetch_and(word_of(super, block), ~bit) & bit))
      Kokkos::abort("Kokkos::MemoryPool: the address is not that of a block in use.");
    memory_fence();
    atomic_dec(states_ + super);
  }

  // Both wait for all kernels.
  void get_usage_statistics(usage_statistics& statistics) const;
  void print_state(std::ostream& out) const;

 protected:
  Pool() = default;
  Pool(Memory memory, InstanceRef where, std::size_t capacity, std::size_t min_block,
       std::size_t max_block, std::size_t superblock);

 private:
  // A superblock's state is one word: the order of its blocks, above the number that are taken.
  using Word = std::uint64_t;
  static constexpr unsigned word_bits = 64;
  static constexpr unsigned count_bits = 48;

  KOKKOS_FUNCTION static std::size_t size_of(unsigned order) { return std::size_t{1} << order; }
  KOKKOS_FUNCTION static unsigned order_in(Word state) {
    return static_cast<unsigned>(state >> count_bits);
  }
  KOKKOS_FUNCTION static std::size_t count_in(Word state) { return state % size_of(count_bits); }

  KOKKOS_FUNCTION unsigned order_for(std::size_t bytes) const {
    return bytes <= min_block_size() ? min_order_ : static_cast<unsigned>(bit_width(bytes - 1));
  }
  KOKKOS_FUNCTION std::size_t blocks_of(unsigned order) const {
    return size_of(super_order_ - order);
  }
  KOKKOS_FUNCTION Word* word_of(std::size_t super, std::size_t block) const {
    return taken_ + super * words_per_superblock_ + block / word_bits;
  }

  // Prefers a superblock that has blocks of this size, then an empty one, then larger blocks.
  KOKKOS_FUNCTION void* find(unsigned order) const {
    const std::size_t hint = atomic_load(hints_ + order);
    if (void* const block = take(hint, order)) return block;
    const std::size_t opened = atomic_load(opened_);
    for (std::size_t n = 1; n <= opened; ++n) {
      const std::size_t super = (hint + n) % opened;
      if (void* const block = take(super, order)) {
        atomic_store(hints_ + order, super);
        return block;
      }
    }
    // All threads go in the same order, so those that race for one size open one superblock.
    for (std::size_t super = 0; super < superblocks_; ++super) {
      const Word state = atomic_load(states_ + super);
      const Word first = Word{order} << count_bits | 1;
      if (count_in(state) == 0 && atomic_compare_exchange(states_ + super, state, first) == state) {
        atomic_max(opened_, super + 1);
        atomic_store(hints_ + order, super);
        return mark(super, order, 0);
      }
      if (void* const block = take(super, order)) return block;
    }
    for (unsigned larger = order + 1; larger <= max_order_; ++larger)
      for (std::size_t super = 0; super < superblocks_; ++super)
        if (void* const block = take(super, larger)) return block;
    return nullptr;
  }

  // Increments the count, and takes that back if the superblock was full. A compare-and-swap loop
  // would take time quadratic in the number of GPU threads that try at once.
  KOKKOS_FUNCTION void* take(std::size_t super, unsigned order) const {
    const auto has_room = [&](Word state) {
      return order_in(state) == order && count_in(state) < blocks_of(order);
    };
    if (!has_room(atomic_load(states_ + super))) return nullptr;
    const Word before = atomic_fetch_inc(states_ + super);
    if (has_room(before)) return mark(super, order, count_in(before));
    atomic_dec(states_ + super);
    return nullptr;
  }

  // The caller has counted a block as taken, so a free one exists. Finds it, starting at `block`.
  KOKKOS_FUNCTION void* mark(std::size_t super, unsigned order, std::size_t block) const {
    for (;;) {
      const Word bit = Word{1} << block % word_bits;
      const Word before = atomic_fetch_or(word_of(super, block), bit);
      if (!(before & bit)) break;
      block = block - block % word_bits + static_cast<std::size_t>(countr_one(before));
      if (block >= blocks_of(order)) block = 0;
    }
    memory_fence();
    return blocks_ + (super << super_order_) + (block << order);
  }

  // Calls `visit(superblock, block bytes, blocks, blocks taken)` for each superblock in use.
  template <class Visit>
  void survey(Visit visit) const;

  Tracker tables_owner_;
  Tracker blocks_owner_;
  Word* states_ = nullptr;  // one for each superblock
  Word* hints_ = nullptr;   // for each order, the superblock that last had room
  Word* opened_ = nullptr;  // how many superblocks have ever been used; the first ones always are
  Word* taken_ = nullptr;   // one bit for each block
  char* blocks_ = nullptr;
  std::size_t superblocks_ = 0;
  std::size_t words_per_superblock_ = 0;
  unsigned min_order_ = 0;
  unsigned max_order_ = 0;
  unsigned super_order_ = 0;
  Memory memory_ = Memory::host;
};

}  // namespace detail

// A fixed amount of memory, from which kernels allocate() and deallocate() blocks. Copies share it.
template <class DeviceType>
class MemoryPool : public detail::Pool {
 public:
  using memory_space = typename DeviceType::memory_space;

  MemoryPool() = default;

  // Sizes are in bytes and are rounded up to powers of two; 0 asks for the default.
  MemoryPool(const memory_space& /*space*/, std::size_t min_capacity, std::size_t min_block = 0,
             std::size_t max_block = 0, std::size_t min_superblock = 0)
      : Pool(memory_space::memory, {DeviceType::execution_space::backend}, min_capacity, min_block,
             max_block, min_superblock) {}
};

}  // namespace Kokkos
