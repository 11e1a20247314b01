// Hands out the arena's addresses, and keeps freed ones out of use for a while.
#include "tracer/arena.hpp"

#include <kokkos/base/error.hpp>

#include "gpu/grid.hpp"
#include "tracer/guard.hpp"
#include "tracer/queues.hpp"
#include "tracer/values.hpp"

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <bit>
#include <deque>
#include <new>
#include <tuple>

namespace Kokkos::detail::tracer {

constinit Arena arena;

namespace {

constexpr std::size_t region_bytes = UINT32_MAX;

// A freed block is used again once this many of its size, or this many bytes, were freed after it.
constexpr std::size_t blocks_in_quarantine = 256;
constexpr std::size_t bytes_in_quarantine = std::size_t{256} << 20;

std::size_t page_bytes() { return static_cast<std::size_t>(sysconf(_SC_PAGESIZE)); }
std::size_t machine_bytes() { return sysconf(_SC_PHYS_PAGES) * page_bytes(); }

Address reserve(std::size_t bytes, int protection) {
  void* const memory =
      mmap(nullptr, bytes, protection, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (memory == MAP_FAILED)
    abort_with(
        "Kokkos: checking needs %zu GiB of addresses, though not of memory. Raise 'ulimit -v', or "
        "use a machine whose vm.overcommit_memory is not 2.",
        bytes >> 30);
  return address_of(memory);
}

// Sizes come in eight steps to a doubling, so that a freed block soon finds a taker.
std::size_t room_for(std::size_t bytes) {
  return gpu::round_up(std::max<std::size_t>(bytes, 1),
                       std::max(Arena::unit, std::bit_floor(bytes) / 8));
}

class Blocks {
 public:
  Blocks() {
    const std::size_t half = std::min(std::bit_ceil(16 * machine_bytes()), std::size_t{1} << 40);
    const Address begin =
        gpu::round_up(reserve(2 * half + guard::chunk_bytes, PROT_NONE), guard::chunk_bytes);
    if (mprotect(pointer_to(begin + half), half, PROT_READ | PROT_WRITE) != 0)
      abort_with("Kokkos: checking needs a machine whose vm.overcommit_memory is not 2.");
    madvise(pointer_to(begin), half, MADV_HUGEPAGE);  // which are quick to protect
    unused_[true] = arena.device = {begin, half};
    unused_[false] = {begin + half, half};
    arena.table = pointer_to<std::uint32_t>(
        reserve(2 * half / Arena::unit * sizeof *arena.table, PROT_READ | PROT_WRITE));
    arena.regions = pointer_to(reserve(region_bytes, PROT_READ | PROT_WRITE));
    new (arena.regions) Region;
    arena.span = {begin, 2 * half};
  }

  // A Region that is new, but for its place.
  Region* take(bool guarded, std::size_t room, std::size_t alignment) {
    auto& freed = freed_[{guarded, room, alignment}];
    if (freed.size() >
        std::clamp<std::size_t>(bytes_in_quarantine / room, 2, blocks_in_quarantine)) {
      Region* const region = freed.front();
      freed.pop_front();
      const Address begin = region->begin;
      *region = {};
      region->begin = begin;
      return region;
    }
    // The gap shows an access beyond the end, and keeps large arrays out of each other's cache
    // sets.
    const std::size_t gap = room < (64 << 10) ? Arena::unit : 4096 + Arena::unit;
    Span& unused = unused_[guarded];
    const Address begin = gpu::round_up(unused.begin + gap, alignment);
    if (begin + room > unused.end() || (count_ + 1) * sizeof(Region) > region_bytes) return nullptr;
    unused = {begin + room, unused.end() - begin - room};
    const auto place = static_cast<std::uint32_t>(count_++ * sizeof(Region));
    std::fill_n(arena.table + (begin - arena.span.begin) / Arena::unit, room / Arena::unit, place);
    auto* const region = new (arena.regions + place) Region;
    region->begin = begin;
    return region;
  }

  void give_back(Region& region) {
    freed_[{arena.device.holds(region.begin), region.room, region.alignment}].push_back(&region);
    const Address first = gpu::round_up(region.begin, page_bytes());
    const Address last = (region.begin + region.room) / page_bytes() * page_bytes();
    if (first < last) madvise(pointer_to(first), last - first, MADV_DONTNEED);
  }

  std::size_t count() const { return count_; }

 private:
  Span unused_[2];  // by whether it is guarded
  std::size_t count_ = 1;
  std::map<std::tuple<bool, std::size_t, std::size_t>, std::deque<Region*>> freed_;
};

}  // namespace

Region* make_region(const char* label, Memory memory, std::size_t bytes, std::size_t alignment,
                    bool is_scratch) {
  if (bytes > machine_bytes()) return nullptr;
  alignment = std::max(alignment, Arena::unit);
  Region* const region =
      lasting<Blocks>().take(memory == Memory::checked && !is_scratch, room_for(bytes), alignment);
  if (!region) return nullptr;
  region->state = Region::State::live;
  region->memory = memory;
  region->bytes = bytes;
  region->room = room_for(bytes);
  region->alignment = alignment;
  region->label = label;
  region->is_scratch = is_scratch;
  return region;
}

void free_region(Region& region) {
  values::forget(region);
  region.state = Region::State::freed;
  region.gates = {};
  region.cells.drop();
  region.readers.drop();
  region.only_read_by.clear();
  lasting<Blocks>().give_back(region);
}

void drop_all_cells() {
  auto* const regions = reinterpret_cast<Region*>(arena.regions);
  for (std::size_t n = 0; regions && n < lasting<Blocks>().count(); ++n) {
    regions[n].gates = {};
    regions[n].cells.drop();
    regions[n].readers.drop();
    regions[n].horizon = strand_step;
    regions[n].last_use = 0;
  }
}

void* allocate(const char* label, Memory memory, std::size_t bytes, std::size_t alignment) {
  const Exclusive alone;
  const Region* const region = make_region(label, memory, bytes, alignment);
  return region ? pointer_to(region->begin) : nullptr;
}

void free(void* allocation) {
  const Exclusive alone;
  Region& region = *arena.find(allocation);
  if (region.memory != Memory::host) finished_all();  // as a GPU's driver does
  region.freed_at = checked::current_stack();
  free_region(region);
}

void set_shape(void* allocation, const Shape& shape, std::size_t element_bytes) {
  Region& region = *arena.find(allocation);
  region.shape = shape;
  region.element_bytes = element_bytes;
}

}  // namespace Kokkos::detail::tracer
