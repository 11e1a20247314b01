// rocPRIM's merge sorts, over CUB's. They sort only in place.
#pragma once

#include <hip/hip_runtime.h>

#include <cub/device/device_merge_sort.cuh>

#include <cstddef>

namespace rocprim {

template <class Key, class Comparator>
hipError_t merge_sort(void* workspace, std::size_t& bytes, Key* keys, Key* sorted_keys,
                      std::size_t count, const Comparator& comparator, hipStream_t stream) {
  if (sorted_keys != keys) return hipErrorInvalidValue;
  return cub::DeviceMergeSort::StableSortKeys(workspace, bytes, keys, count, comparator, stream);
}

template <class Key, class Value, class Comparator>
hipError_t merge_sort(void* workspace, std::size_t& bytes, Key* keys, Key* sorted_keys,
                      Value* values, Value* sorted_values, std::size_t count,
                      const Comparator& comparator, hipStream_t stream) {
  if (sorted_keys != keys || sorted_values != values) return hipErrorInvalidValue;
  return cub::DeviceMergeSort::StableSortPairs(workspace, bytes, keys, values, count, comparator,
                                               stream);
}

}  // namespace rocprim
