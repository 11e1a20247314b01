// rocPRIM's radix sorts, over CUB's.
#pragma once

#include <hip/hip_runtime.h>

#include <cub/device/device_radix_sort.cuh>

#include <cstddef>

namespace rocprim {

template <class T>
struct double_buffer : cub::DoubleBuffer<T> {
  using cub::DoubleBuffer<T>::DoubleBuffer;
  T* current() { return this->Current(); }
};

template <class Key>
hipError_t radix_sort_keys(void* workspace, std::size_t& bytes, double_buffer<Key>& keys,
                           std::size_t count, int first_bit, int end_bit, hipStream_t stream) {
  return cub::DeviceRadixSort::SortKeys(workspace, bytes, keys, count, first_bit, end_bit, stream);
}

template <class Key, class Value>
hipError_t radix_sort_pairs(void* workspace, std::size_t& bytes, double_buffer<Key>& keys,
                            double_buffer<Value>& values, std::size_t count, int first_bit,
                            int end_bit, hipStream_t stream) {
  return cub::DeviceRadixSort::SortPairs(workspace, bytes, keys, values, count, first_bit, end_bit,
                                         stream);
}

}  // namespace rocprim
