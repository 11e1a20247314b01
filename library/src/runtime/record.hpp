// The reference-counted base of allocations and instances.
#pragma once

#include <kokkos/runtime/tracker.hpp>

#include <atomic>

namespace Kokkos::detail {

struct Shape;

class Record {
 public:
  Record() = default;
  Record(const Record&) = delete;
  Record& operator=(const Record&) = delete;
  virtual ~Record() = default;

  // Null unless this is an allocation.
  virtual const Shape* array_shape() const { return nullptr; }

 private:
  friend class Tracker;
  std::atomic<int> references_{1};
};

}  // namespace Kokkos::detail
