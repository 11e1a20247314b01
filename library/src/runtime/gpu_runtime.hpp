// What the vendor-neutral runtime asks of the GPU back end. These exist only in a GPU build, so
// callers test `has_gpu` with `if constexpr`.
#pragma once

#include <kokkos/runtime/backend.hpp>

#include "runtime/backends.hpp"

#include <cstddef>
#include <string>

namespace Kokkos::detail {

#ifdef KOKKOSCTL_GPU
inline constexpr bool has_gpu = true;
#else
inline constexpr bool has_gpu = false;
#endif

void stop_gpu();

// Knows the large host arrays, once start_gpu has started it.
class PinLedger;
void start_pinning(const BackendSettings& settings);
PinLedger& pin_ledger();

// Waits for every stream of every GPU that has an instance.
void wait_for_gpus();

// Null when memory has run out. `memory` is device, managed or pinned.
void* gpu_allocate(Memory memory, int device, std::size_t bytes);

// Kernels hold no reference to their Views, so this waits for the work in flight.
void gpu_free(Memory memory, int device, void* address, std::size_t bytes) noexcept;

// A sentence on how full the GPU is, for the message of a failed allocation.
std::string gpu_memory_summary(int device);

// Queues a copy of host memory that may change or end as soon as the call returns.
void gpu_send(InstanceRef where, void* to, const void* from, std::size_t bytes);

}  // namespace Kokkos::detail
