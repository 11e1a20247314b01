// The functions that -fsanitize=thread calls before each load and store, and in place of each
// atomic operation. Nearly all of a check's time is spent in the first few lines of these.
#include "tracer/access.hpp"
#include "tracer/arena.hpp"
#include "tracer/race_report.hpp"
#include "tracer/races.hpp"
#include "tracer/strands.hpp"
#include "tracer/unwritten.hpp"
#include "tracer/values.hpp"

#include <atomic>
#include <type_traits>

namespace Kokkos::detail::tracer {
namespace {

// These take their arguments in registers, so that a hook needs no stack frame.
[[gnu::noinline]] void take_slow_path(Address at, std::size_t bytes, Use use, const void* site) {
  examine({at, bytes, use, site});
}

KOKKOSCTL_ALWAYS_INLINE void on_outside(Address at, std::size_t bytes, Use use, const void* site) {
  if (!self.may_use(at)) [[unlikely]]
    take_slow_path(at, bytes, use, site);
}

[[gnu::noinline]] void compare_in_full(Region& region, Address at, Use use, const void* site) {
  if (self.muted > 0) return;
  if (self.in_atomic > 0) return examine({at, region.granule, use, site});
  const Muted muted;
  races::record_granule(region, at, use, site);
  if (modifies(use)) values::written(region, at - region.begin, region.granule);
}

// Whether the cell has a read that stands for the current one too.
KOKKOSCTL_ALWAYS_INLINE bool covers_read(Cell cell) {
  return is_just(cell, Use::read) && ((cell >= now.launch && cell < now.team) ||
                                      (cell >= now.phase && cell < now.thread) || cell >= now.own);
}

// Whether another thread of the team has read it since the last barrier, and none has written it.
KOKKOSCTL_ALWAYS_INLINE bool is_read_by_team(const Region& region, std::size_t granule) {
  return region.cells[granule] < now.phase && region.readers &&
         region.readers[granule] - now.phase < now.thread - now.phase;
}

template <std::size_t Bytes>
KOKKOSCTL_ALWAYS_INLINE void read_granule(Region& region, Address at, const void* site) {
  const std::size_t granule = (at - region.begin) / Bytes;
  Cell& cell = region.cells[granule];
  if (cell < region.horizon)
    cell = cell_of(now.strand, site, Use::read);
  else if (cell < now.own && !is_read_by_team(region, granule) && !covers_read(cell))
    compare_in_full(region, at, Use::read, site);
}

// Scratch memory and structs often hold 4-byte numbers beside 8-byte ones.
[[gnu::noinline]] void read_halves(Region& region, Address at, const void* site) {
  read_granule<4>(region, at, site);
  read_granule<4>(region, at + 4, site);
}

template <std::size_t Bytes>
KOKKOSCTL_ALWAYS_INLINE void on_read(Address at, const void* site) {
  if (!arena.holds(at)) return on_outside(at, Bytes, Use::read, site);
  Region& region = arena.region_at(at);
  if (region.gates.reads_pass == self.key) [[likely]] {
    if (!unwritten::has_pattern(at)) [[likely]]
      return;
  } else if (region.gates.reads_recorded == self.key + Bytes) {
    if (!unwritten::has_pattern(at)) return read_granule<Bytes>(region, at, site);
  } else if (Bytes == 8 && region.gates.reads_recorded == self.key + 4) {
    if (!unwritten::has_pattern(at)) {
      const std::size_t half = (at - region.begin) / 4;
      if (is_read_by_team(region, half) && is_read_by_team(region, half + 1)) return;
      return read_halves(region, at, site);
    }
  }
  take_slow_path(at, Bytes, Use::read, site);
}

template <std::size_t Bytes>
KOKKOSCTL_ALWAYS_INLINE void on_write(Address at, const void* site) {
  if (!arena.holds(at)) return on_outside(at, Bytes, Use::write, site);
  Region& region = arena.region_at(at);
  const std::size_t offset = at - region.begin;
  if (region.gates.writes_recorded == self.key + Bytes && self.in_atomic == 0) [[likely]] {
    Cell& cell = region.cells[offset / Bytes];
    if (cell < region.horizon || (cell >= now.own && is_just(cell, Use::write)))
      cell = cell_of(now.strand, site, Use::write);
    else if (cell >= now.own && !now.lanes_repeat &&
             (is_just(cell, Use::read) || is_just(cell, Use::update)))
      cell = cell_of(now.strand, site, Use::update);
    else
      return compare_in_full(region, at, Use::write, site);
  } else if (region.gates.writes_pass != self.key) {
    return take_slow_path(at, Bytes, Use::write, site);
  }
  values::written(region, offset, Bytes);
}

// What an atomic operation does to the order of other accesses. A sum of reals is never a signal.
enum Effect : unsigned char { orders_nothing = 0, acquires = 1, releases = 2, both = 3 };

// The operation counts as after its own release and before its own acquire, so that it does not
// hide a race on its own variable.
void on_atomic(const volatile void* pointer, std::size_t bytes, Use use, Effect effect,
               const void* site) {
  const Address at = address_of(pointer);
  if (self.muted > 0 || !needs_look(at)) return;
  if ((effect & releases) != 0) release();
  Region* const region = arena.find(pointer);
  if (region && modifies(use) && region->gates.writes_recorded == self.key + bytes &&
      !region->has_superseded && !unwritten::has_pattern(at))
    compare_in_full(*region, at, use, site);
  else
    examine({at, bytes, use, site});
  if ((effect & acquires) != 0) acquire();
}

// No other thread is a device at the same time, and a locked instruction would double the cost.
template <class T>
T add_now(T* at, T by) {
  if (!self.launch || !arena.device.holds(address_of(at)))
    return std::atomic_ref(*at).fetch_add(by, std::memory_order_relaxed);
  const T old = *at;
  *at = old + by;
  return old;
}

template <class T>
T on_fetch_add(T* at, T by, const void* site) {
  on_atomic(at, sizeof(T), Use::sum, std::is_integral_v<T> ? both : orders_nothing, site);
  return add_now(at, by);
}

template <class T>
void on_add(T* at, T by, const void* site) {
  on_atomic(at, sizeof(T), Use::sum, std::is_integral_v<T> ? releases : orders_nothing, site);
  if (self.launch && now.lanes_repeat && self.muted == 0 && arena.holds(address_of(at))) {
    const Muted muted;
    report_repetition(*arena.find(at), {address_of(at), sizeof(T), Use::sum, site});
  }
  add_now(at, by);
}

}  // namespace

#define KOKKOSCTL_SITE __builtin_return_address(0)

float fetch_add(float* at, float by) noexcept { return on_fetch_add(at, by, KOKKOSCTL_SITE); }
double fetch_add(double* at, double by) noexcept { return on_fetch_add(at, by, KOKKOSCTL_SITE); }
void add(float* at, float by) noexcept { on_add(at, by, KOKKOSCTL_SITE); }
void add(double* at, double by) noexcept { on_add(at, by, KOKKOSCTL_SITE); }
void add(unsigned* at, unsigned by) noexcept { on_add(at, by, KOKKOSCTL_SITE); }
void add(unsigned long long* at, unsigned long long by) noexcept { on_add(at, by, KOKKOSCTL_SITE); }

void begin_atomic() noexcept {
  release();
  ++self.in_atomic;
}

void end_atomic() noexcept {
  --self.in_atomic;
  acquire();
}

// NOLINTBEGIN(bugprone-reserved-identifier): the compilers' names
extern "C" {

#define KOKKOSCTL_PLAIN_HOOKS(BYTES)                                                      \
  void __tsan_read##BYTES(void* at) { on_read<BYTES>(address_of(at), KOKKOSCTL_SITE); }   \
  void __tsan_write##BYTES(void* at) { on_write<BYTES>(address_of(at), KOKKOSCTL_SITE); } \
  void __tsan_unaligned_read##BYTES(void* at) {                                           \
    examine_range(at, BYTES, Use::read, KOKKOSCTL_SITE);                                  \
  }                                                                                       \
  void __tsan_unaligned_write##BYTES(void* at) {                                          \
    examine_range(at, BYTES, Use::write, KOKKOSCTL_SITE);                                 \
  }
KOKKOSCTL_PLAIN_HOOKS(1)
KOKKOSCTL_PLAIN_HOOKS(2)
KOKKOSCTL_PLAIN_HOOKS(4)
KOKKOSCTL_PLAIN_HOOKS(8)
KOKKOSCTL_PLAIN_HOOKS(16)

void __tsan_read_range(void* at, std::size_t bytes) {
  examine_range(at, bytes, Use::read, KOKKOSCTL_SITE);
}
void __tsan_write_range(void* at, std::size_t bytes) {
  examine_range(at, bytes, Use::write, KOKKOSCTL_SITE);
}
void __tsan_vptr_read(void* at) { on_read<sizeof at>(address_of(at), KOKKOSCTL_SITE); }
void __tsan_vptr_update(void* at, void*) { on_write<sizeof at>(address_of(at), KOKKOSCTL_SITE); }

// The last argument of each is a memory order, and none is stronger than this one.
#define KOKKOSCTL_SWAP_HOOK(BITS, NAME, BUILTIN)                                  \
  std::uint##BITS##_t __tsan_atomic##BITS##_##NAME(std::uint##BITS##_t* at,       \
                                                   std::uint##BITS##_t by, int) { \
    on_atomic(at, BITS / 8, Use::swap, both, KOKKOSCTL_SITE);                     \
    return __atomic_##BUILTIN(at, by, __ATOMIC_SEQ_CST);                          \
  }
#define KOKKOSCTL_SUM_HOOK(BITS, NAME)                                            \
  std::uint##BITS##_t __tsan_atomic##BITS##_##NAME(std::uint##BITS##_t* at,       \
                                                   std::uint##BITS##_t by, int) { \
    on_atomic(at, BITS / 8, Use::sum, both, KOKKOSCTL_SITE);                      \
    return __atomic_##NAME(at, by, __ATOMIC_SEQ_CST);                             \
  }
#define KOKKOSCTL_COMPARE_HOOK(BITS, NAME)                                                  \
  bool __tsan_atomic##BITS##_##NAME(std::uint##BITS##_t* at, std::uint##BITS##_t* expected, \
                                    std::uint##BITS##_t desired, int, int) {                \
    on_atomic(at, BITS / 8, Use::swap, both, KOKKOSCTL_SITE);                               \
    return __atomic_compare_exchange_n(at, expected, desired, false, __ATOMIC_SEQ_CST,      \
                                       __ATOMIC_SEQ_CST);                                   \
  }
#define KOKKOSCTL_ATOMIC_HOOKS(BITS)                                                           \
  std::uint##BITS##_t __tsan_atomic##BITS##_load(const std::uint##BITS##_t* at, int) {         \
    on_atomic(at, BITS / 8, Use::peek, acquires, KOKKOSCTL_SITE);                              \
    return __atomic_load_n(at, __ATOMIC_SEQ_CST);                                              \
  }                                                                                            \
  void __tsan_atomic##BITS##_store(std::uint##BITS##_t* at, std::uint##BITS##_t value, int) {  \
    on_atomic(at, BITS / 8, Use::swap, releases, KOKKOSCTL_SITE);                              \
    __atomic_store_n(at, value, __ATOMIC_SEQ_CST);                                             \
  }                                                                                            \
  std::uint##BITS##_t __tsan_atomic##BITS##_compare_exchange_val(                              \
      std::uint##BITS##_t* at, std::uint##BITS##_t expected, std::uint##BITS##_t desired, int, \
      int) {                                                                                   \
    on_atomic(at, BITS / 8, Use::swap, both, KOKKOSCTL_SITE);                                  \
    return __sync_val_compare_and_swap(at, expected, desired);                                 \
  }                                                                                            \
  KOKKOSCTL_COMPARE_HOOK(BITS, compare_exchange_strong)                                        \
  KOKKOSCTL_COMPARE_HOOK(BITS, compare_exchange_weak)                                          \
  KOKKOSCTL_SUM_HOOK(BITS, fetch_add)                                                          \
  KOKKOSCTL_SUM_HOOK(BITS, fetch_sub)                                                          \
  KOKKOSCTL_SWAP_HOOK(BITS, exchange, exchange_n)                                              \
  KOKKOSCTL_SWAP_HOOK(BITS, fetch_and, fetch_and)                                              \
  KOKKOSCTL_SWAP_HOOK(BITS, fetch_or, fetch_or)                                                \
  KOKKOSCTL_SWAP_HOOK(BITS, fetch_xor, fetch_xor)                                              \
  KOKKOSCTL_SWAP_HOOK(BITS, fetch_nand, fetch_nand)
KOKKOSCTL_ATOMIC_HOOKS(8)
KOKKOSCTL_ATOMIC_HOOKS(16)
KOKKOSCTL_ATOMIC_HOOKS(32)
KOKKOSCTL_ATOMIC_HOOKS(64)

void __tsan_atomic_thread_fence(int) { __atomic_thread_fence(__ATOMIC_SEQ_CST); }
void __tsan_atomic_signal_fence(int) {}

// The compilers, and libraries that believe the sanitizer to be there, call these too.
void __tsan_init() {}
void __tsan_acquire(void*) {}
void __tsan_release(void*) {}
void __tsan_ignore_thread_begin() {}
void __tsan_ignore_thread_end() {}

}  // extern "C"
// NOLINTEND(bugprone-reserved-identifier)

}  // namespace Kokkos::detail::tracer
