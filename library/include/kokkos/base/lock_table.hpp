// The locks that guard atomic operations on objects that no instruction covers. An object's address
// picks its lock from a table: there is one on the host and one on each GPU.
#pragma once

#include <kokkos/base/macros.hpp>

#include <cstddef>
#include <cstdint>

namespace Kokkos::detail {

// The top `bits` bits of a Fibonacci hash, which spreads addresses at any stride over the table.
KOKKOS_INLINE_FUNCTION std::size_t lock_index(const void* address, int bits) {
  return (reinterpret_cast<std::uintptr_t>(address) * 0x9e3779b97f4a7c15ULL) >> (64 - bits);
}

class HostLock {
 public:
  explicit HostLock(const void* address);
  ~HostLock();
  HostLock(const HostLock&) = delete;
  HostLock& operator=(const HostLock&) = delete;

 private:
  std::size_t index_;
};

inline constexpr int gpu_lock_bits = 18;
inline constexpr std::size_t gpu_lock_table_bytes = sizeof(unsigned) << gpu_lock_bits;

// Makes this the table of the current GPU, or with nullptr withdraws that GPU's table.
void publish_gpu_lock_table(void* zeroed_device_table);

// Call before a launch. Clang registers a file's device code only after its static constructors
// have run, so a library opened after initialisation cannot be given the tables any sooner.
void connect_late_gpu_lock_users();

// Without relocatable device code each source file is a GPU module of its own, with its own pointer
// to the table. While one of these lives, that pointer follows what is published.
class GpuLockUser {
 public:
  explicit GpuLockUser(const void* device_pointer_symbol);
  ~GpuLockUser();
  GpuLockUser(const GpuLockUser&) = delete;
  GpuLockUser& operator=(const GpuLockUser&) = delete;

 private:
  const void* symbol_;
};

#if defined(KOKKOS_COMPILER_NVCC)
// Directly inside `detail`, an unnamed namespace would hide the program's own from the launch code
// that nvcc writes there.
namespace per_file {
namespace {

// Setting a module's pointer loads the module, so all this exists only in files that use it: `Tag`
// is always void, and is there to put off instantiation. nvcc hides a functor's body from the host
// compiler but does name each device variable to it, so the variable's type brings in the user.
template <class Tag>
struct ThisFile {
  static const void* symbol();
  static const GpuLockUser user;
};

template <class Tag, const GpuLockUser* = &ThisFile<Tag>::user>
struct GpuLockPointer {
  unsigned* table;
};

template <class Tag>
KOKKOSCTL_DEVICE GpuLockPointer<Tag> gpu_locks;

// A function, because g++ 12 crashes on the cycle if `user` names the variable itself.
template <class Tag>
const void* ThisFile<Tag>::symbol() {
  return &gpu_locks<Tag>;
}

template <class Tag>
const GpuLockUser ThisFile<Tag>::user(symbol());

template <class Tag>
KOKKOSCTL_DEVICE unsigned* gpu_lock_table() {
  return gpu_locks<Tag>.table;
}

}  // namespace
}  // namespace per_file

using per_file::gpu_lock_table;
#elif defined(KOKKOSCTL_GPU_COMPILER) && defined(KOKKOSCTL_SYCL)
// SYCL's runtime gives every module the same variable.
inline sycl::ext::oneapi::experimental::device_global<unsigned*> gpu_locks;

template <class Tag>
unsigned* gpu_lock_table() {
  return gpu_locks.get();
}
#elif defined(KOKKOSCTL_GPU_COMPILER)
// Clang's host pass never learns of a use inside KOKKOS_IF_ON_DEVICE, so every file is a user. Only
// a `static` variable that a host function names is left for the host to set: any other with
// internal linkage is taken to be null for good.
static KOKKOSCTL_DEVICE unsigned* gpu_locks;
static const void* gpu_locks_symbol() { return static_cast<const void*>(&gpu_locks); }
static const GpuLockUser gpu_lock_user(gpu_locks_symbol());

template <class Tag>
static KOKKOSCTL_DEVICE unsigned* gpu_lock_table() {
  return gpu_locks;
}
#endif

// Runs `action` while holding the lock of `address`.
template <class Action, class Tag = void>
KOKKOS_FUNCTION void with_lock(const void* address, const Action& action) {
#ifdef KOKKOSCTL_DEVICE_PASS
  unsigned* const table = gpu_lock_table<Tag>();
  if (table == nullptr) vendor::trap("Kokkos: this atomic operation needs Kokkos::initialize");
  unsigned* const lock = table + lock_index(address, gpu_lock_bits);

  // A lane that spun on a lock held within its own warp could block the holder for ever. So a lane
  // that takes the lock gives it back in the same iteration, and the ballot keeps the compiler from
  // moving that work out of the loop.
  const vendor::LaneMask lanes = vendor::active_lanes();
  bool waiting = true;
  do {
    if (waiting && vendor::exchange(lock, 1U) == 0) {
      vendor::device_fence();
      action();
      vendor::device_fence();
      vendor::store(lock, 0U);
      waiting = false;
    }
  } while (vendor::ballot(lanes, waiting) != 0);
#else
  const HostLock lock(address);
  KOKKOSCTL_IF_TRACED(tracer::begin_atomic();)
  action();
  KOKKOSCTL_IF_TRACED(tracer::end_atomic();)
#endif
}

}  // namespace Kokkos::detail
