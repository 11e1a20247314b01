// UnorderedMap: a hash table of fixed capacity that kernels insert into, search and erase from.
// With a Value of void it is a set.
#pragma once

#include <kokkos/containers/functional.hpp>
#include <kokkos/containers/hash_table.hpp>
#include <kokkos/copy/resize.hpp>
#include <kokkos/parallel/parallel_reduce.hpp>

#include <cstdint>
#include <string>
#include <type_traits>

namespace Kokkos {

inline constexpr std::uint32_t UnorderedMapInvalidIndex = detail::no_slot;

// What insert() did: exactly one of success(), existing() and failed() holds. Unless it failed,
// index() is where the key is.
class UnorderedMapInsertResult {
  using Outcome = detail::HashOutcome;

 public:
  UnorderedMapInsertResult() = default;
  KOKKOS_FUNCTION explicit UnorderedMapInsertResult(Outcome outcome) : outcome_(outcome) {}

  KOKKOS_FUNCTION bool success() const { return outcome_.kind == Outcome::inserted; }
  KOKKOS_FUNCTION bool existing() const { return outcome_.kind == Outcome::existing; }
  KOKKOS_FUNCTION bool failed() const { return outcome_.kind == Outcome::failed; }
  KOKKOS_FUNCTION std::uint32_t index() const { return outcome_.slot; }

 private:
  Outcome outcome_{Outcome::failed, detail::no_slot};
};

// What an insertion does to the value of a key that is there already.
template <class Values, class Index>
struct UnorderedMapInsertOpTypes {
  using value_type = typename Values::non_const_value_type;

  struct NoOp {
    KOKKOS_FUNCTION void op(const Values&, Index, const value_type&) const {}
  };
  struct AtomicAdd {
    KOKKOS_FUNCTION void op(const Values& values, Index index, const value_type& value) const {
      Kokkos::atomic_add(values.data() + index, value);
    }
  };
};

// A hash table that the threads of a kernel insert into and search at the same time. It never grows
// by itself: an insertion into a full map fails, and the host then calls rehash(). Copies share it.
//
//   Kokkos::UnorderedMap<int, double> map(expected);
//   Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { map.insert(key(i), value(i)); });
//   if (map.failed_insert()) map.rehash(2 * map.capacity());  // and insert again
template <class Key, class Value, class Space = DefaultExecutionSpace,
          class Hasher = pod_hash<std::remove_const_t<Key>>,
          class EqualTo = pod_equal_to<std::remove_const_t<Key>>>
class UnorderedMap {
 public:
  using declared_key_type = Key;
  using key_type = std::remove_const_t<Key>;
  using const_key_type = const Key;
  using declared_value_type = Value;
  using value_type = std::remove_const_t<Value>;
  using const_value_type = const Value;

  using device_type = Space;
  using execution_space = typename Space::execution_space;
  using hasher_type = Hasher;
  using equal_to_type = EqualTo;
  using size_type = std::uint32_t;
  using insert_result = UnorderedMapInsertResult;

  using declared_map_type = UnorderedMap;
  using insertable_map_type = UnorderedMap<key_type, value_type, Space, Hasher, EqualTo>;
  using modifiable_map_type = UnorderedMap<const Key, value_type, Space, Hasher, EqualTo>;
  using const_map_type = UnorderedMap<const Key, const Value, Space, Hasher, EqualTo>;
  using host_mirror_type =
      UnorderedMap<Key, Value, typename ViewTraits<int, Space>::host_mirror_space, Hasher, EqualTo>;
  using HostMirror = host_mirror_type;

  static constexpr bool is_set = std::is_void_v<Value>;
  static constexpr bool has_const_key = std::is_const_v<Key>;
  static constexpr bool has_const_value = is_set || std::is_const_v<Value>;
  static constexpr bool is_insertable_map = !has_const_key && (is_set || !has_const_value);
  static constexpr bool is_modifiable_map = has_const_key && !has_const_value;
  static constexpr bool is_const_map = has_const_key && has_const_value;
  static constexpr size_type invalid_index = detail::no_slot;

 private:
  using Table =
      detail::HashTable<key_type, value_type, typename Space::device_type, Hasher, EqualTo>;
  using Inserted = typename Table::Stored;
  using Values = View<Inserted*, Space>;

 public:
  using default_op_type = typename UnorderedMapInsertOpTypes<Values, size_type>::NoOp;

  // On the host.

  // An empty map with room for at least that many entries.
  UnorderedMap(size_type capacity_hint = 0, Hasher hasher = Hasher(), EqualTo equal = EqualTo())
      : UnorderedMap(view_alloc(), capacity_hint, hasher, equal) {}

  template <detail::AnyViewOptions Options>
  UnorderedMap(const Options& options, size_type capacity_hint = 0, Hasher hasher = Hasher(),
               EqualTo equal = EqualTo())
      : table_{{}, {}, {}, hasher, equal} {
    static_assert(!detail::has_option<Options, detail::WithoutInitializing_t>,
                  "An UnorderedMap must be initialised. Leave WithoutInitializing out.");
    const char* const label = detail::has_option<Options, detail::LabelOption>
                                  ? detail::label_option(options)
                                  : "UnorderedMap";
    allocate(table_, options, label, detail::hash_capacity_for(capacity_hint));
  }

  template <class K, class V>
    requires(std::is_same_v<const K, const Key> && std::is_same_v<const V, const Value> &&
             std::is_const_v<K> <= has_const_key && std::is_const_v<V> <= has_const_value)
  KOKKOS_FUNCTION UnorderedMap(const UnorderedMap<K, V, Space, Hasher, EqualTo>& other)
      : table_(other.table_) {}

  // The number of entries. It waits for all work, and counts them if they have changed.
  size_type size() const {
    detail::HashStatus now = status();
    if (now.changed) {
      Kokkos::parallel_reduce("Kokkos::UnorderedMap::size", all_slots(),
                              detail::CountEntries<Table>{table_}, now.size);
      now.changed = 0;
      Kokkos::deep_copy(table_.status, now);
    }
    return now.size;
  }

  // Whether an insertion has found no room since the flag was last reset.
  bool failed_insert() const { return status().failed != 0; }
  void reset_failed_insert_flag() { set(&detail::HashStatus::failed, 0); }

  // Removes all entries, and keeps the capacity.
  void clear() {
    // A static's padding is zero too, so the fill reads no undefined bytes, and can be a memset.
    static const typename Table::Slot blank{};
    Kokkos::deep_copy(table_.slots, blank);
    // Values let go of what they own.
    if constexpr (!std::is_trivially_destructible_v<Inserted>)
      Kokkos::deep_copy(table_.values, Inserted());
    Kokkos::deep_copy(table_.status, detail::HashStatus());
  }

  // Moves the entries to a table with room for `entries`, or for size() if that is more. Their
  // indices change, and copies of this map keep the old table.
  bool rehash(size_type entries = 0, bool /*bounded*/ = true) {
    if (!is_insertable_map || erasable()) return false;
    const size_type present = size();
    UnorderedMap moved = *this;  // so that a failed allocation loses no entry
    std::uint64_t room = entries > present ? entries : present;
    do {
      allocate(moved.table_, view_alloc(), table_.slots.label(), detail::hash_capacity_for(room));
      if (present == 0) break;
      Kokkos::parallel_for("Kokkos::UnorderedMap::rehash", all_slots(),
                           detail::MoveEntries<Table>{moved.table_, table_});
      room *= 2;
    } while (moved.failed_insert());
    table_.slots = moved.table_.slots;
    table_.values = moved.table_.values;
    table_.status = moved.table_.status;
    return true;
  }

  // Between these two, kernels can erase but not insert. Each returns whether it changed the mode.
  bool erasable() const { return status().erasable != 0; }
  bool begin_erase() {
    if (!is_insertable_map || erasable()) return false;
    set(&detail::HashStatus::erasable, 1);
    return true;
  }
  bool end_erase() {
    if (!is_insertable_map || !erasable()) return false;
    const char* const name = "Kokkos::UnorderedMap::end_erase";
    Kokkos::parallel_for(name, all_slots(), detail::EmptyErased<Table>{table_});
    Kokkos::parallel_for(name, all_slots(), detail::MarkPaths<Table>{table_});
    set(&detail::HashStatus::erasable, 0);
    return true;
  }

  // Makes this an empty map with the capacity of `source`. Its copies keep the old table.
  template <class K, class V, class S>
  void allocate_view(const UnorderedMap<K, V, S, Hasher, EqualTo>& source) {
    Table table{{}, {}, {}, source.table_.hasher, source.table_.equal};
    allocate(table, view_alloc(), source.table_.slots.label(), source.capacity());
    table_ = table;
  }
  // What deep_copy does.
  template <class K, class V, class S>
  void deep_copy_view(const UnorderedMap<K, V, S, Hasher, EqualTo>& source) {
    if (capacity() != source.capacity()) allocate_view(source);
    table_.hasher = source.table_.hasher;
    table_.equal = source.table_.equal;
    Kokkos::deep_copy(table_.slots, source.table_.slots);
    if constexpr (!is_set) Kokkos::deep_copy(table_.values, source.table_.values);
    Kokkos::deep_copy(table_.status, source.table_.status);
  }
  // As deep_copy_view, always into a new table.
  template <class K, class V, class S>
  void create_copy_view(UnorderedMap<K, V, S, Hasher, EqualTo> source) {
    allocate_view(source);
    deep_copy_view(source);
  }

  // In kernels.

  KOKKOS_FUNCTION size_type capacity() const { return table_.capacity(); }
  KOKKOS_FUNCTION size_type hash_capacity() const { return capacity(); }
  KOKKOS_FUNCTION constexpr bool is_allocated() const { return table_.slots.is_allocated(); }

  // Adds the key if it is new. If it exists, calls `op.op(values, index, value)`, with the values
  // of the whole map and the index of the key.
  // NOLINTBEGIN(performance-unnecessary-value-param): as a copy, its `op` need not be const
  template <class Op = default_op_type>
  KOKKOS_FUNCTION insert_result insert(const key_type& key,
                                       [[maybe_unused]] const Inserted& value = Inserted(),
                                       [[maybe_unused]] Op op = Op()) const {
    static_assert(is_insertable_map, "An UnorderedMap with const keys or values cannot insert.");
    if constexpr (is_set) {
      return insert_result(table_.insert(key));
    } else {
      const insert_result result(table_.insert(key, value));
      if constexpr (!std::is_same_v<Op, default_op_type>)
        if (result.existing())
          op.op(Values(table_.values.data(), capacity()), result.index(), value);
      return result;
    }
  }
  // NOLINTEND(performance-unnecessary-value-param)

  // Whether this call removed the key. It does so only between begin_erase() and end_erase().
  KOKKOS_FUNCTION bool erase(const key_type& key) const {
    return is_insertable_map && table_.erase(key);
  }

  // The key's index, or invalid_index.
  KOKKOS_FUNCTION size_type find(const key_type& key) const { return table_.find(key); }
  KOKKOS_FUNCTION bool exists(const key_type& key) const { return find(key) != invalid_index; }

  // To visit all entries, go through the indices below capacity() for which valid_at() holds.
  KOKKOS_FUNCTION bool valid_at(size_type index) const {
    return index < capacity() && table_.holds(index);
  }
  KOKKOS_FUNCTION key_type key_at(size_type index) const { return table_.slots(index).key; }
  KOKKOS_FUNCTION std::conditional_t<has_const_value, Inserted, Inserted&> value_at(
      size_type index) const {
    static_assert(!is_set, "An UnorderedMap whose Value is void has no values.");
    return table_.values(index);
  }

 private:
  template <class, class, class, class, class>
  friend class UnorderedMap;

  using Slots = RangePolicy<execution_space, IndexType<size_type>>;

  template <class Options>
  static void allocate(Table& table, const Options& options, const std::string& label,
                       size_type capacity) {
    allocate_array(table.slots, options, label, capacity);
    if constexpr (!is_set) allocate_array(table.values, options, label + " values", capacity);
    allocate_array(table.status, options, label + " status");
  }

  // Elements that own something, such as Views, are made and ended by one host thread if they can
  // be. Those of a GPU's own map arrive as bytes, and so own nothing.
  template <class Array, class Options, class... Extent>
  static void allocate_array(Array& array, [[maybe_unused]] const Options& options,
                             const std::string& label, Extent... extent) {
    using detail::ViewAccess;
    const auto mapping = ViewAccess::mapping_for<Array>(label.c_str(), extent...);
    constexpr detail::Memory memory = Space::memory_space::memory;
    if constexpr (!std::is_trivially_destructible_v<typename Array::value_type> &&
                  detail::host_reaches(memory) &&
                  !(execution_space::backend.device_code && memory == detail::Memory::device))
      array = ViewAccess::allocate<Array>(view_alloc(SequentialHostInit), label.c_str(), mapping);
    else
      array = ViewAccess::allocate<Array>(options, label.c_str(), mapping);
  }

  Slots all_slots() const { return {0, capacity()}; }

  detail::HashStatus status() const {
    detail::HashStatus now{};
    Kokkos::deep_copy(now, table_.status);
    return now;
  }
  void set(std::uint32_t detail::HashStatus::* flag, std::uint32_t value) const {
    detail::HashStatus now = status();
    now.*flag = value;
    Kokkos::deep_copy(table_.status, now);
  }

  Table table_;
};

// Gives `to` the entries and the capacity of `from`, in any memory. It waits for all earlier work.
template <class... To, class... From>
void deep_copy(UnorderedMap<To...>& to, const UnorderedMap<From...>& from) {
  to.deep_copy_view(from);
}

// An empty map on the host, with the same capacity.
template <class... Arguments>
auto create_mirror(const UnorderedMap<Arguments...>& source) {
  typename UnorderedMap<Arguments...>::host_mirror_type mirror;
  mirror.allocate_view(source);
  return mirror;
}

}  // namespace Kokkos
