// What kernels do with an UnorderedMap: open addressing over slots that hold a state and a key. The
// values are an array of their own, which an insert operation is given as a View.
#pragma once

#include <kokkos/base/atomics.hpp>
#include <kokkos/base/suspension.hpp>
#include <kokkos/containers/functional.hpp>
#include <kokkos/view/view.hpp>

#include <cstdint>
#include <type_traits>

namespace Kokkos::detail {

inline constexpr std::uint32_t no_slot = ~std::uint32_t{0};

// A slot's state is empty, erased, or 30 bits of its key's hash with `taken` and then `written`.
namespace slot_state {
inline constexpr std::uint32_t empty = 0, erased = 1, taken = 2, written = 3;
}

template <class Key>
struct HashSlot {
  std::uint32_t state;
  Key key;
};

// What all copies of a map share besides the slots. A new map has all zeros.
struct HashStatus {
  std::uint32_t size;  // unless `changed`
  std::uint32_t changed;
  std::uint32_t failed;
  std::uint32_t erasable;
  std::uint32_t longest_path;  // of those beyond the usual limit
};

// The slots that a hash tries: those of a group of 8 neighbours, then those of the group a stride
// away. The stride depends on the hash, so that full groups do not grow into clusters. It is odd
// and the groups are a multiple of 16, so a path has at least 128 different slots.
class HashPath {
 public:
  static constexpr std::uint32_t capacity_unit = 128;
  static constexpr std::uint32_t usual_limit = 256;

  // Multiplying spreads a program's weak hash, such as the identity, over the high bits.
  KOKKOS_FORCEINLINE_FUNCTION HashPath(std::uint32_t hash, std::uint32_t capacity)
      : mixed_(hash * 0x9e3779b1U), capacity_(capacity), slot_(scaled(mixed_, capacity)) {}

  KOKKOS_FUNCTION std::uint32_t slot() const { return slot_; }
  KOKKOS_FUNCTION std::uint32_t length() const { return length_; }
  KOKKOS_FUNCTION std::uint32_t written() const { return mixed_ << 2 | slot_state::written; }

  KOKKOS_FORCEINLINE_FUNCTION void advance() {
    slot_ = (slot_ & ~(group - 1)) | ((slot_ + 1) & (group - 1));
    if (++length_ % group != 0) return;
    const std::uint32_t scrambled = (mixed_ ^ (mixed_ >> 15)) * 0x85ebca6bU;
    const std::uint32_t stride = (scaled(scrambled, capacity_ / group) | 1) * group;
    slot_ = slot_ < capacity_ - stride ? slot_ + stride : slot_ - (capacity_ - stride);
  }

 private:
  static constexpr std::uint32_t group = 8;

  KOKKOS_FUNCTION static std::uint32_t scaled(std::uint32_t fraction, std::uint32_t range) {
    return static_cast<std::uint32_t>(std::uint64_t{fraction} * range >> 32);
  }

  std::uint32_t mixed_, capacity_, slot_, length_ = 0;
};

struct HashOutcome {
  enum Kind : unsigned char { failed, inserted, existing, try_again };

  Kind kind;
  std::uint32_t slot;
};

template <class Key, class Value, class Device, class Hasher, class EqualTo>
struct HashTable {
  using Slot = HashSlot<Key>;
  static constexpr bool is_set = std::is_void_v<Value>;
  using Stored = std::conditional_t<is_set, int, Value>;

  View<Slot*, Device> slots;
  View<Stored*, Device> values;  // one for each slot; a set has none
  View<HashStatus, Device> status;
  Hasher hasher;
  EqualTo equal;

  KOKKOS_FUNCTION std::uint32_t capacity() const {
    return static_cast<std::uint32_t>(slots.extent(0));
  }
  KOKKOS_FUNCTION bool holds(std::uint32_t slot) const {
    return (slots(slot).state & slot_state::written) == slot_state::written;
  }
  KOKKOS_FORCEINLINE_FUNCTION HashPath path_of(const Key& key) const {
#if defined(KOKKOSCTL_SYCL) && defined(KOKKOSCTL_DEVICE_PASS)
    // Intel's CPU device stores another lane's key if it can tell that all lanes try one slot.
    const volatile auto hash = static_cast<std::uint32_t>(hasher(key));
    return {hash, capacity()};
#else
    return {static_cast<std::uint32_t>(hasher(key)), capacity()};
#endif
  }

  KOKKOS_FORCEINLINE_FUNCTION std::uint32_t find(const Key& key) const {
    return find_from(path_of(key), key);
  }

  // `value` is left out for a set.
  template <class... Given>
  KOKKOS_FORCEINLINE_FUNCTION HashOutcome insert(const Key& key, const Given&... value) const {
    if (status().erasable) return {HashOutcome::failed, no_slot};
    HashOutcome outcome{HashOutcome::try_again, no_slot};
#ifdef KOKKOSCTL_DEVICE_PASS
    // A lane that spun on a slot which another lane of its warp had taken could block that lane for
    // ever. So a lane writes its slot in the iteration in which it takes it, and the others retry.
    // The ballot keeps the compiler from moving the write out of the loop.
    const vendor::LaneMask lanes = vendor::active_lanes();
    do {
      if (outcome.kind == HashOutcome::try_again) outcome = try_insert(key, value...);
    } while (vendor::ballot(lanes, outcome.kind == HashOutcome::try_again) != 0);
#else
    constexpr int looks_before_yielding = 1000;  // writing a slot usually takes nanoseconds
    for (Patience patience(looks_before_yielding);; patience.wait()) {
      outcome = try_insert(key, value...);
      if (outcome.kind != HashOutcome::try_again) break;
    }
#endif
    return outcome;
  }

  KOKKOS_FUNCTION bool erase(const Key& key) const {
    const std::uint32_t slot = status().erasable ? find(key) : no_slot;
    if (slot == no_slot) return false;
    raise(status().changed);
    return Kokkos::atomic_exchange(&slots(slot).state, slot_state::erased) != slot_state::erased;
  }

 private:
  KOKKOS_FORCEINLINE_FUNCTION std::uint32_t find_from(HashPath path, const Key& key) const {
    do {
      const Slot& slot = slots(path.slot());
      const std::uint32_t state = Kokkos::atomic_load(&slot.state);
      if (state == slot_state::empty) break;
      if (state == path.written() && has_key(slot, key)) return path.slot();
      path.advance();
    } while (path.length() < HashPath::usual_limit ||
             path.length() <= Kokkos::atomic_load(&status().longest_path));
    return no_slot;
  }

  // Threads with the same key all go for the first free slot on its path, so one takes it and the
  // others meet it there.
  template <class... Given>
  KOKKOS_FORCEINLINE_FUNCTION HashOutcome try_insert(const Key& key, const Given&... value) const {
    std::uint64_t limit = HashPath::usual_limit;
    bool known_absent = false;
    HashPath path = path_of(key);
    const std::uint32_t taken = path.written() - 1;
    // The value's cache line then arrives together with the slot's.
    if constexpr (!is_set) {
      KOKKOSCTL_ON_HOST((__builtin_prefetch(values.data() + path.slot(), 1);))
      KOKKOS_IF_ON_DEVICE((vendor::prefetch(values.data() + path.slot());))
    }
    for (; path.length() < limit; path.advance()) {
      Slot& slot = slots(path.slot());
      std::uint32_t state = Kokkos::atomic_load(&slot.state);
      if (state == slot_state::erased && !known_absent) {
        const std::uint32_t further = find_from(path, key);
        if (further != no_slot) return {HashOutcome::existing, further};
        known_absent = true;
      }
      if (state < slot_state::taken) {
        const std::uint32_t free = state;
        state = Kokkos::atomic_compare_exchange(&slot.state, free, taken);
        if (state == free) return publish(slot, path, key, value...);
      }
      if (state == taken) return {HashOutcome::try_again, no_slot};
      if (state != path.written()) continue;
      if (has_key(slot, key)) return {HashOutcome::existing, path.slot()};
      // A rehash would not separate keys with equal hashes, so each one met extends the search.
      if (limit < capacity()) limit += 16;
    }
    const std::uint32_t further = status().longest_path >= limit ? find_from(path, key) : no_slot;
    if (further != no_slot) return {HashOutcome::existing, further};
    raise(status().failed);
    return {HashOutcome::failed, no_slot};
  }

  template <class... Given>
  KOKKOS_FORCEINLINE_FUNCTION HashOutcome publish(Slot& slot, const HashPath& path, const Key& key,
                                                  const Given&... value) const {
    slot.key = key;
    ((values(path.slot()) = value), ...);
    if (path.length() >= HashPath::usual_limit)
      Kokkos::atomic_max(&status().longest_path, path.length());
    Kokkos::store_fence();
    Kokkos::atomic_store(&slot.state, path.written());
    raise(status().changed);
    return {HashOutcome::inserted, path.slot()};
  }

  // Without a fence, a GPU thread may read the slot's old, blank key from its cache. That fence is
  // slow, so the thread compares first: a match with a key that is not blank cannot be a stale
  // read. A mismatch is rare, since 30 bits of the hash already agree.
  KOKKOS_FORCEINLINE_FUNCTION bool has_key(const Slot& slot, const Key& key) const {
    KOKKOS_IF_ON_DEVICE(
        (if (!pod_equal_to<Key>()(key, Key()) && equal(slot.key, key)) return true;))
    Kokkos::load_fence();
    return equal(slot.key, key);
  }

  // Writes only if the flag is clear, so that threads do not compete for its cache line. A GPU
  // needs no atomic load: a stale 0 only causes a needless write.
  KOKKOS_FORCEINLINE_FUNCTION static void raise(std::uint32_t& flag) {
    KOKKOSCTL_ON_HOST((if (Kokkos::atomic_load(&flag) == 0) Kokkos::atomic_store(&flag, 1U);))
    KOKKOS_IF_ON_DEVICE((if (flag == 0) flag = 1;))
  }
};

// The kernels over all slots.

template <class Table>
struct CountEntries {
  Table table;

  KOKKOS_FUNCTION void operator()(std::uint32_t slot, std::uint32_t& count) const {
    count += table.holds(slot) ? 1 : 0;
  }
};

template <class Table>
struct MoveEntries {
  Table to, from;

  KOKKOS_FUNCTION void operator()(std::uint32_t slot) const {
    if (!from.holds(slot)) return;
    const typename Table::Slot& old = from.slots(slot);
    if constexpr (Table::is_set)
      to.insert(old.key);
    else
      to.insert(old.key, from.values(slot));
  }
};

// After erasing, these two leave marked only the slots that a search must pass to reach an entry,
// so that a map which is erased from again and again does not slow down.
template <class Table>
struct EmptyErased {
  Table table;

  KOKKOS_FUNCTION void operator()(std::uint32_t slot) const {
    if (table.slots(slot).state != slot_state::erased) return;
    table.slots(slot) = typename Table::Slot();
    if constexpr (!Table::is_set) table.values(slot) = typename Table::Stored();
  }
};

template <class Table>
struct MarkPaths {
  Table table;

  KOKKOS_FUNCTION void operator()(std::uint32_t slot) const {
    if (Kokkos::atomic_load(&table.slots(slot).state) < slot_state::taken) return;
    for (HashPath path = table.path_of(table.slots(slot).key); path.slot() != slot;
         path.advance()) {
      std::uint32_t* const state = &table.slots(path.slot()).state;
      if (Kokkos::atomic_load(state) == slot_state::empty)
        Kokkos::atomic_store(state, slot_state::erased);
    }
  }
};

// At most two thirds full when it holds `entries`.
std::uint32_t hash_capacity_for(std::uint64_t entries);

}  // namespace Kokkos::detail
