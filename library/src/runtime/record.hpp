// The reference-counted base of allocations and instances.
#pragma once

#include <kokkos/runtime/tracker.hpp>

#include <atomic>

namespace Kokkos::detail {

class Record {
 public:
  Record() = default;
  Record(const Record&) = delete;
  Record& operator=(const Record&) = delete;
  virtual ~Record() = default;

 private:
  friend class Tracker;
  std::atomic<int> references_{1};
};

}  // namespace Kokkos::detail
