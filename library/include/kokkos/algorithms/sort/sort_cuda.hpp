// CUB's stable sorts, under the names that sort_hip.hpp shares. With a null workspace, each only
// says how many bytes it needs.
#pragma once

#include <kokkos/algorithms/sort/order.hpp>

#include <cub/device/device_merge_sort.cuh>
#include <cub/device/device_radix_sort.cuh>

#include <cstddef>
#include <cstdint>

namespace Kokkos::detail::vendor {

template <class T>
using DoubleBuffer = cub::DoubleBuffer<T>;

template <class T>
T* current(DoubleBuffer<T>& buffer) {
  return buffer.Current();
}

// CUB tunes by the type of the count. With 64 bits a thread takes 17 pairs in place of 23.
template <class Key, class Value>
int radix_sort(void* workspace, std::size_t& bytes, DoubleBuffer<Key>& keys,
               DoubleBuffer<Value>& values, std::size_t count, int bits, Stream stream) {
  const auto sort = [&](auto items) {
    if constexpr (has_values<Value>)
      return cub::DeviceRadixSort::SortPairs(workspace, bytes, keys, values, items, 0, bits,
                                             stream);
    else
      return cub::DeviceRadixSort::SortKeys(workspace, bytes, keys, items, 0, bits, stream);
  };
  return count <= INT32_MAX ? sort(static_cast<int>(count)) : sort(count);
}

template <class Key, class Value, class Comparator>
int merge_sort(void* workspace, std::size_t& bytes, Key* keys, [[maybe_unused]] Value* values,
               std::size_t count, const Comparator& comparator, Stream stream) {
  if constexpr (has_values<Value>)
    return cub::DeviceMergeSort::StableSortPairs(workspace, bytes, keys, values, count, comparator,
                                                 stream);
  else
    return cub::DeviceMergeSort::StableSortKeys(workspace, bytes, keys, count, comparator, stream);
}

}  // namespace Kokkos::detail::vendor
