// Everything that device code needs from SYCL, under the names that vendor_cuda.hpp shares. A block
// is a work-group, a warp a sub-group, and shared memory is local memory.
//
// A plain host compiler sees only the handles, and is spared SYCL's headers.
#pragma once

#include <cstddef>
#include <cstdint>

#define KOKKOSCTL_GPU
#define KOKKOSCTL_SYCL

#ifdef SYCL_LANGUAGE_VERSION
#define KOKKOSCTL_GPU_COMPILER
#include <sycl/sycl.hpp>

#include <sycl/ext/oneapi/work_group_static.hpp>
#endif
#ifdef __SYCL_DEVICE_ONLY__
#define KOKKOSCTL_DEVICE_PASS
#endif

// A kernel is a plain function, which the entry point in gpu/code_sycl.hpp calls.
#define KOKKOSCTL_KERNEL(MAX_THREADS, MIN_BLOCKS) KOKKOSCTL_ALWAYS_INLINE
#define KOKKOSCTL_PARAMETER(TYPE) const TYPE&

#ifdef __SYCL_DEVICE_ONLY__
// What assert calls in a kernel: the text, the file, the line, the function and six indices.
extern "C" SYCL_EXTERNAL void __devicelib_assert_fail(const char*, const char*, std::int32_t,
                                                      const char*, std::uint64_t, std::uint64_t,
                                                      std::uint64_t, std::uint64_t, std::uint64_t,
                                                      std::uint64_t);
#endif

namespace Kokkos::detail::vendor {

// SYCL reports a failure by an exception, whose text the driver keeps for the calling thread.
enum class Status : unsigned char { success, refused, fault };

using Stream = struct OpaqueQueue*;  // the address of an in-order sycl::queue
using Event = struct Marker*;
struct DeviceProperties {
  int number;
};

// The least that SYCL promises is 1 KiB. Intel's GPUs take twice that.
inline constexpr std::size_t parameter_bytes = 2048;

// A kernel's indices are compiled for fewer than 2^31 threads.
inline constexpr bool grid_holds_all_tiles = false;

// The device's compiler gives a kernel the registers that it needs, and says how large a block they
// allow.
inline constexpr unsigned loop_bound = 0;

// What the lock table needs to reach each GPU.
int current_device();
bool select_device(int device);
bool write_device_pointer(const void* symbol, void* value);

#ifdef KOKKOSCTL_GPU_COMPILER

namespace oneapi = sycl::ext::oneapi;

inline sycl::queue& queue_of(Stream stream) { return *reinterpret_cast<sycl::queue*>(stream); }

// A stream that holds a copy of the program's queue. Throws if Kokkos cannot work on that.
Stream stream_on(const sycl::queue& queue);

// For a catch block: the exception's text becomes that of the status.
Status refusal(const sycl::exception& failure);

// Every block has one dimension, as only then do warps span a team's rows on every device.
inline sycl::nd_item<1> thread() { return oneapi::this_work_item::get_nd_item<1>(); }
inline sycl::sub_group warp() { return oneapi::this_work_item::get_sub_group(); }

inline unsigned thread_in_block() { return static_cast<unsigned>(thread().get_local_id(0)); }
inline unsigned thread_in_grid() { return static_cast<unsigned>(thread().get_global_id(0)); }
inline unsigned thread_in_one_row() { return thread_in_block(); }
inline unsigned thread_in_rows() { return thread_in_block(); }
inline unsigned threads_in_rows() { return static_cast<unsigned>(thread().get_local_range(0)); }
inline unsigned block_number() { return static_cast<unsigned>(thread().get_group(0)); }
inline unsigned block_count() { return static_cast<unsigned>(thread().get_group_range(0)); }

// A block as rows of `width` threads, which is a power of two.
class Rows {
 public:
  explicit Rows(unsigned width) : width_(width) {}

  unsigned column() const { return thread_in_block() & (width_ - 1); }
  unsigned row() const { return thread_in_block() >> sycl::ctz(width_); }
  unsigned width() const { return width_; }
  unsigned height() const { return threads_in_rows() >> sycl::ctz(width_); }

 private:
  unsigned width_;
};

inline unsigned long long clock_ticks() { return 0; }  // SYCL has no clock

inline void block_barrier() { sycl::group_barrier(thread().get_group()); }
inline bool block_any(bool vote) {
  block_barrier();  // the vote by itself orders no memory
  return sycl::any_of_group(thread().get_group(), vote);
}

// The compiler of Intel's CPU device follows this pointer through a kernel, and in some loops does
// so until memory runs out. It stops at a volatile variable, whose type still says "local".
inline char* dynamic_shared_memory() {
  const auto local = sycl::address_space_cast<sycl::access::address_space::local_space,
                                              sycl::access::decorated::yes>(
      static_cast<char*>(oneapi::experimental::get_work_group_scratch_memory()));
  auto* volatile const hidden = local.get_decorated();
  return hidden;
}

template <std::size_t Bytes, std::size_t Alignment>
struct alignas(Alignment) SharedBytes {
  char bytes[Bytes];
};
template <std::size_t Bytes, std::size_t Alignment>
inline oneapi::experimental::work_group_static<SharedBytes<Bytes, Alignment>> shared_bytes;

template <std::size_t Bytes, std::size_t Alignment>
void* static_shared_memory() {
  return &shared_bytes<Bytes, Alignment>;
}

// The device's compiler chooses this for each kernel, and then knows it as a constant. It is 1 in a
// kernel that a CPU device cannot vectorise.
inline int warp_width() { return static_cast<int>(warp().get_max_local_range()[0]); }

// The lanes [first, first + count) of the calling warp. Its lanes run in lockstep, so only a ballot
// needs the mask.
using LaneMask = unsigned long long;
inline LaneMask lane_mask(int first, int count) { return (~0ULL >> (64 - count)) << first; }
inline unsigned shuffle(LaneMask /*lanes*/, unsigned word, int from_lane) {
  return sycl::select_from_group(warp(), word, from_lane);
}
inline LaneMask ballot(LaneMask lanes, bool vote) {
  LaneMask votes = vote ? 1 : 0;
  if (warp_width() > 1) oneapi::group_ballot(warp(), vote).extract_bits(votes);
  return votes & lanes;
}
inline LaneMask active_lanes() { return ballot(~LaneMask{0}, true); }
inline void lane_barrier(LaneMask /*lanes*/) { sycl::group_barrier(warp()); }

inline void* known_as_shared(void* address) { return address; }

// A kernel starts only when the one before it has ended.
inline void await_earlier_kernel() {}

// Prints the message and ends the program. It is not marked as never returning, which would keep a
// CPU device from vectorising the kernel.
inline void trap([[maybe_unused]] const char* message) {
#ifdef __SYCL_DEVICE_ONLY__
  __devicelib_assert_fail(message, "Kokkos", 0, "abort", thread_in_grid(), 0, 0, thread_in_block(),
                          0, 0);
#endif
}

inline void prefetch(const void* /*address*/) {}

inline void device_fence() {
  sycl::atomic_fence(sycl::memory_order::seq_cst, sycl::memory_scope::device);
}

// Not every device has fences of a wider scope, so the host always waits for the kernel's end.
inline void system_fence() { device_fence(); }

inline int opaque(int value) { return value; }

inline int count_ones(unsigned long long x) { return static_cast<int>(sycl::popcount(x)); }
inline int leading_zeros(unsigned long long x) { return static_cast<int>(sycl::clz(x)); }

inline float reciprocal_sqrt(float x) { return sycl::rsqrt(x); }
inline double reciprocal_sqrt(double x) { return sycl::rsqrt(x); }

// IEEE binary16, as its bits. Narrowing rounds to the nearest, and ties to even.
inline float half_to_float(unsigned short bits) { return sycl::bit_cast<sycl::half>(bits); }
inline unsigned short float_to_half(float value) {
  return sycl::bit_cast<unsigned short>(sycl::half(value));
}

#endif

}  // namespace Kokkos::detail::vendor

#ifdef KOKKOSCTL_GPU_COMPILER
#include <kokkos/base/vendor_atomics_sycl.hpp>
#endif
