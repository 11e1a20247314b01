// ThreadCopies: the copies of an array that the host threads of a duplicated ScatterView work on.
//
// A copy belongs to a thread, not to a position in a team, so that partitions which run at once and
// a program's own threads all get different ones. A thread makes its copy when it first asks, which
// puts the pages next to it.
#pragma once

#include <kokkos/runtime/backend.hpp>
#include <kokkos/runtime/host_thread.hpp>
#include <kokkos/runtime/tracker.hpp>

#include <cstddef>

namespace Kokkos::detail {

template <class Space>
inline constexpr bool has_host_threads = Space::execution_space::backend.threaded;

// An element type and an operation, without their types.
struct CopyOperations {
  std::size_t element_bytes;
  void (*start)(void* elements, std::size_t count);  // constructs identities
  void (*join)(void* into, const void* from, std::size_t count);
};

class ThreadCopies {
 public:
  ThreadCopies() = default;

  // `first` is the caller's array of `count` elements. It serves as one thread's copy.
  ThreadCopies(const char* label, void* first, std::size_t count, const CopyOperations& operations);

  KOKKOSCTL_ALWAYS_INLINE void* of_this_thread() const {
    const unsigned number = this_host_thread().copy_holder;
    void* const known = number < threads_ ? by_thread_[number] : nullptr;
    return known ? known : claim(owner_.record());
  }

  // Both leave all contributions in the first copy: one joins the others to it, one drops them.
  void gather(InstanceRef where) const;
  void discard() const;

 private:
  [[gnu::cold]] static void* claim(Record* store);

  Tracker owner_;
  void* const* by_thread_ = nullptr;
  unsigned threads_ = 0;
};

}  // namespace Kokkos::detail
