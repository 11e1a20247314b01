// Copies and fills of contiguous bytes between any kinds of memory.
#pragma once

#include <kokkos/runtime/allocation.hpp>

#include <cstddef>

namespace Kokkos::detail {

// Where an operation on two kinds of memory runs, and how it keeps the order that was asked for.
// The constructor waits for what must come first; finish() waits for the operation if it has to.
class Placement {
 public:
  Placement(Order order, Memory to, Memory from);

  InstanceRef instance() const { return instance_; }
  bool on_gpu() const { return instance_.backend.asynchronous; }
  void finish() const;

 private:
  InstanceRef instance_;
  bool wait_;
};

// `where` must be able to do the work: a Placement's instance is.
void copy_bytes(InstanceRef where, void* to, const void* from, std::size_t bytes);
void set_bytes(InstanceRef where, void* to, unsigned char value, std::size_t bytes);

// A copy on the host whose target a device reads next, which is slow while it lies in the workers'
// caches. `to` is aligned to a cache line, and does not overlap `from`.
void copy_past_caches(InstanceRef host, void* to, const void* from, std::size_t bytes);

}  // namespace Kokkos::detail
