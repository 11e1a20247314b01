// Host code may run in a task that is suspended, and later resumed on another thread. Code that
// waits must then let other tasks have its thread, since it may be waiting for one of them.
#pragma once

#include <kokkos/base/macros.hpp>

namespace Kokkos::detail {

#ifdef KOKKOS_ENABLE_HPX
inline constexpr bool host_can_suspend = true;
#else
inline constexpr bool host_can_suspend = false;
#endif

// Lets other threads and tasks run. Every loop that waits for one keeps a Patience and calls it.
class Patience {
 public:
  // The first `looks` calls return at once, for a wait that is usually over within nanoseconds.
  explicit Patience(int looks = 0) : looks_(looks) {}

  void wait() {
    if (looks_ > 0)
      --looks_;
    else
      give_way(turns_++);
  }

 private:
  [[gnu::cold]] static void give_way(unsigned turns_so_far);

  int looks_;
  unsigned turns_ = 0;
};

}  // namespace Kokkos::detail
