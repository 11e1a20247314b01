// What the library tells the tracer of memory, copies and waits. Callers test tracer::enabled.
#pragma once

#include <kokkos/base/tracing.hpp>
#include <kokkos/runtime/backend.hpp>

#include <cstddef>
#include <cstdint>

namespace Kokkos::detail {

struct Order;
struct Shape;

namespace tracer {

// Every allocation comes from the tracer. Null if memory has run out.
void* allocate(const char* label, Memory memory, std::size_t bytes, std::size_t alignment);
void free(void* allocation);

// The allocation is an array, so that a report can give indices.
void set_shape(void* allocation, const Shape& shape, std::size_t element_bytes);

// Fills the allocation with a pattern that tells when it is read too early.
void leave_uninitialised(void* allocation);

// Host memory that stands for a device's, such as what a kernel gets from malloc. 0 bytes end that.
void share_with_kernels(const void* memory, std::size_t bytes);

// A View's type says that the caller cannot reach the element. The attribute, and the result that
// the caller must use, keep the call from making it load everything again.
[[gnu::pure, gnu::cold]] bool out_of_reach(const volatile void* element) noexcept;

// An unmanaged View of host memory is made, or one of its elements is used.
void wrap(const volatile void* memory, std::size_t bytes) noexcept;
[[gnu::pure]] bool use_unmanaged(const volatile void* element) noexcept;

// Elements in any memory. `data` is null for the value of a fill.
struct Elements {
  const void* data;
  const Shape* shape;
  std::size_t bytes_each;
};

// The library is about to copy or fill.
void before_copy(const Order& order, const Elements& to, const Elements& from);

// While one of these lives, the calling thread does the library's work, which is not checked.
class Muted {
 public:
  Muted() {
    if constexpr (enabled) change(1);
  }
  ~Muted() {
    if constexpr (enabled) change(-1);
  }
  Muted(const Muted&) = delete;
  Muted& operator=(const Muted&) = delete;

  static bool here() noexcept;
  static void change(int by) noexcept;
};

// Between these, the calling thread is the device, and no other thread can be.
void enter_device();
void leave_device();

// The host has waited for the Checked instance with this id, or for all.
void finished(unsigned instance);
void finished_all();

// While one of these lives, the thread's work counts as queued there, whatever its policy names.
class OnOneInstance {
 public:
  explicit OnOneInstance([[maybe_unused]] InstanceRef where) {
    if constexpr (enabled) set(id_of(where));
  }
  ~OnOneInstance() {
    if constexpr (enabled) set(0);
  }
  OnOneInstance(const OnOneInstance&) = delete;
  OnOneInstance& operator=(const OnOneInstance&) = delete;

 private:
  static void set(unsigned instance);
};

// From now on, work may be queued on more than one instance.
void new_instance();

// A timer that started at that time of the steady clock is being read.
void read_timer(std::int64_t start_nanoseconds);

// The two sides of a DualView, by any address within each.
void pair(const void* host, const void* device);

// That side holds no values yet, as after a resize.
void supersede(const void* side);

// The program has marked that side as modified.
void mark(const void* side);

}  // namespace tracer
}  // namespace Kokkos::detail
