// Chooses a MemoryPool's geometry, and reports on its use.
#include <kokkos/extras/memory_pool.hpp>

#include "runtime/bytes.hpp"

#include <algorithm>
#include <bit>
#include <ostream>
#include <vector>

namespace Kokkos::detail {
namespace {

constexpr std::size_t largest_superblock = std::size_t{1} << 31;

unsigned order_of(std::size_t bytes) { return static_cast<unsigned>(std::bit_width(bytes - 1)); }

}  // namespace

Pool::Pool(Memory memory, InstanceRef where, std::size_t capacity, std::size_t min_block,
           std::size_t max_block, std::size_t superblock)
    : memory_(memory) {
  constexpr std::size_t usual_min_block = 64;
  constexpr std::size_t usual_max_block = 4096;
  constexpr std::size_t usual_superblock = std::size_t{1} << 20;

  const std::size_t room = superblock > 0 ? superblock : capacity;
  if (min_block == 0) min_block = std::min(usual_min_block, max_block > 0 ? max_block : room);
  if (max_block == 0) max_block = std::max(min_block, std::min(usual_max_block, room));
  if (min_block == 0 || min_block > max_block || max_block > room || room > capacity ||
      std::max(max_block, superblock) > largest_superblock)
    throw_error(
        "Kokkos::MemoryPool needs 0 < smallest block (%zu) <= largest block (%zu) <= superblock "
        "(%zu) <= capacity (%zu), and superblocks of at most 2 GiB.",
        min_block, max_block, room, capacity);
  min_order_ = order_of(min_block);
  max_order_ = order_of(max_block);

  // By default, small enough for every block size to have a superblock.
  if (superblock == 0)
    superblock =
        std::min(usual_superblock, std::bit_floor(capacity / (max_order_ - min_order_ + 1)));
  super_order_ = order_of(std::max(superblock, max_block));
  superblocks_ = ((capacity - 1) >> super_order_) + 1;
  words_per_superblock_ = (blocks_of(min_order_) + word_bits - 1) / word_bits;

  const char* const label = "Kokkos::MemoryPool";
  blocks_ = static_cast<char*>(
      allocate_array({label, memory, size_of(super_order_), memory_alignment, false, {where, true}},
                     {1, {superblocks_}, {1}}, blocks_owner_));
  const std::size_t hints = max_order_ + 1;
  const std::size_t words = superblocks_ * (1 + words_per_superblock_) + hints + 1;
  states_ = static_cast<Word*>(
      allocate_array({label, memory, sizeof(Word), alignof(Word), true, {where, true}},
                     {1, {words}, {1}}, tables_owner_));
  hints_ = states_ + superblocks_;
  opened_ = hints_ + hints;
  taken_ = opened_ + 1;
}

template <class Visit>
void Pool::survey(Visit visit) const {
  std::vector<Word> states(superblocks_);
  wait_for_all();
  const Placement place({{Serial::backend}, true}, Memory::host, memory_);
  copy_bytes(place.instance(), states.data(), states_, states.size() * sizeof(Word));
  place.finish();
  for (std::size_t super = 0; super < superblocks_; ++super) {
    const unsigned order = order_in(states[super]);
    if (const std::size_t taken = count_in(states[super]); taken > 0)
      visit(super, size_of(order), blocks_of(order), taken);
  }
}

void Pool::get_usage_statistics(usage_statistics& statistics) const {
  statistics = {};
  statistics.capacity_bytes = capacity();
  statistics.superblock_bytes = size_of(super_order_);
  statistics.max_block_bytes = max_block_size();
  statistics.min_block_bytes = min_block_size();
  statistics.capacity_superblocks = superblocks_;
  survey([&](std::size_t, std::size_t bytes, std::size_t blocks, std::size_t taken) {
    ++statistics.consumed_superblocks;
    statistics.consumed_blocks += taken;
    statistics.consumed_bytes += taken * bytes;
    statistics.reserved_blocks += blocks - taken;
    statistics.reserved_bytes += (blocks - taken) * bytes;
  });
}

void Pool::print_state(std::ostream& out) const {
  out << "MemoryPool of " << superblocks_ << " superblocks of " << size_of(super_order_)
      << " bytes\n";
  survey([&](std::size_t super, std::size_t bytes, std::size_t blocks, std::size_t taken) {
    out << "  superblock " << super << ": " << taken << " of " << blocks << " blocks of " << bytes
        << " bytes in use\n";
  });
}

}  // namespace Kokkos::detail
