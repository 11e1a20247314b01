// The sorts of a GPU whose vendor supplies none: our own, with temporary memory from Views.
#pragma once

#include <kokkos/algorithms/sort/own_merge.hpp>
#include <kokkos/algorithms/sort/own_radix.hpp>

#include <cstddef>

namespace Kokkos::detail::gpu {

template <class Key, class Value>
struct CopyItems {
  Items<Key, Value> from, to;

  KOKKOS_FUNCTION void operator()(std::size_t i) const { to.copy(i, from, i); }
};

struct OwnSorts {
  // Keys of one size share their kernels.
  template <class Space, class Key, class Value>
  static void radix(const Space& space, Key* keys, Value* values, std::size_t count, int bits) {
    using K = Word<sizeof(Key)>;
    using V = PlainValue<Value>;
    const Items<K, V> items{reinterpret_cast<K*>(keys), reinterpret_cast<V*>(values)};
    with_spare(space, items, count, [&](Items<K, V> spare) {
      return gpu::radix_sort(space, items, spare, count, key_kind<Key>, bits);
    });
  }

  template <class Space, class Key, class Value, class Comparator>
  static void merge(const Space& space, Key* keys, Value* values, std::size_t count,
                    const Comparator& comparator) {
    using V = PlainValue<Value>;
    const Items<Key, V> items{keys, reinterpret_cast<V*>(values)};
    with_spare(space, items, count, [&](Items<Key, V> spare) {
      return gpu::merge_sort(space, items, spare, count, comparator);
    });
  }

 private:
  // The passes of `sort` go back and forth between the program's arrays and spare ones.
  template <class Space, class Key, class Value, class Sort>
  static void with_spare(const Space& space, Items<Key, Value> items, std::size_t count,
                         const Sort& sort) {
    const auto keys = detail::temporary<Key>(space, count);
    const auto values = detail::temporary<Value>(space, has_values<Value> ? count : 0);
    const Items<Key, Value> sorted = sort({keys.data(), values.data()});
    if (sorted.keys != items.keys)
      detail::for_each_index(space, "Kokkos::sort", count, CopyItems<Key, Value>{sorted, items});
  }
};

}  // namespace Kokkos::detail::gpu
