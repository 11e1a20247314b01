// The few runtime calls that the GPU twins need, under one name for CUDA and HIP.
#pragma once

#include <Kokkos_Core.hpp>

#include <cstddef>
#include <memory>
#include <stdexcept>
#include <string>

#include "harness/sizing.hpp"

#ifdef KOKKOS_ENABLE_CUDA
#include <cuda_runtime.h>
#define PLAIN_GPU(NAME) cuda##NAME
#else
#include <hip/hip_runtime.h>
#define PLAIN_GPU(NAME) hip##NAME
#endif

namespace bench::plain {

#ifdef KOKKOS_ENABLE_CUDA
using DeviceProperties = cudaDeviceProp;
inline cudaError_t allocate_pinned(void** at, std::size_t bytes) {
  return cudaMallocHost(at, bytes);
}
inline cudaError_t free_pinned(void* at) { return cudaFreeHost(at); }
#else
using DeviceProperties = hipDeviceProp_t;
inline hipError_t allocate_pinned(void** at, std::size_t bytes) { return hipHostMalloc(at, bytes); }
inline hipError_t free_pinned(void* at) { return hipHostFree(at); }
#endif

inline void require(PLAIN_GPU(Error_t) status) {
  if (status == PLAIN_GPU(Success)) return;
  throw std::runtime_error(std::string("the GPU reported: ") + PLAIN_GPU(GetErrorString)(status));
}

// Of the device that Kokkos chose.
inline const DeviceProperties& device_properties() {
  static const DeviceProperties properties = [] {
    int device = 0;
    DeviceProperties found{};
    require(PLAIN_GPU(GetDevice)(&device));
    require(PLAIN_GPU(GetDeviceProperties)(&found, device));
    return found;
  }();
  return properties;
}

inline Memory memory(const Memory& /*host*/) {
  std::size_t free_bytes = 0;
  std::size_t total_bytes = 0;
  require(PLAIN_GPU(MemGetInfo)(&free_bytes, &total_bytes));
  const auto cache_bytes = static_cast<std::size_t>(device_properties().l2CacheSize);
  return {.cache_bytes = cache_bytes, .usable_bytes = free_bytes, .on_gpu = true};
}

inline void fence() {
  require(PLAIN_GPU(GetLastError)());
  require(PLAIN_GPU(DeviceSynchronize)());
}

template <class T>
void copy(T* to, const T* from, int n) {
  require(PLAIN_GPU(Memcpy)(to, from, n * sizeof(T), PLAIN_GPU(MemcpyDefault)));
  fence();  // like deep_copy; a copy within the device would return early
}

template <class T>
std::shared_ptr<T> device_array(std::size_t count) {
  void* at = nullptr;
  require(PLAIN_GPU(Malloc)(&at, count * sizeof(T)));
  return {static_cast<T*>(at), [](T* array) { static_cast<void>(PLAIN_GPU(Free)(array)); }};
}

// Host memory that a kernel can write to.
template <class T>
std::shared_ptr<T> pinned_value() {
  void* at = nullptr;
  require(allocate_pinned(&at, sizeof(T)));
  return {static_cast<T*>(at), [](T* value) { static_cast<void>(free_pinned(value)); }};
}

}  // namespace bench::plain
