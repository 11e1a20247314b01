// Kokkos::Timer: wall-clock seconds on the host. It does not wait for kernels: fence first.
#pragma once

#include <cstdint>

namespace Kokkos {

class Timer {
 public:
  Timer() { reset(); }
  Timer(const Timer&) = delete;
  Timer& operator=(const Timer&) = delete;

  // Starts again from 0.
  void reset();
  // The time since construction, or since reset().
  double seconds() const;

 private:
  std::int64_t start_nanoseconds_ = 0;
};

}  // namespace Kokkos
