// What the library remembers about a host thread. It is here, and not in thread_local variables,
// because under HPX a "thread" is a task, which shares its system thread and moves between them.
#pragma once

#include <kokkos/base/suspension.hpp>

namespace Kokkos::detail {

class BorrowScope;
namespace tool {
class Described;
}

struct HostThread {
  // How many kernels it has taken an instance for, or is working in.
  int kernel_depth = 0;

  // 0 if it initialised the library, its number as a worker while it helps that thread with a
  // kernel, and otherwise -1. So no two threads have the same rank at once.
  int main_team_rank = -1;

  // Its number among its instance's workers, if the back end keeps that here.
  int worker = 0;

  // A small number that no other living thread has, or 0 until it needs a ScatterView's copy.
  unsigned copy_holder = 0;

  // For UniqueToken.
  int last_token = 0;
  int tokens_held = 0;

  // The innermost of each that it is in.
  BorrowScope* borrow_scope = nullptr;
  const tool::Described* described = nullptr;
};

extern constinit thread_local HostThread system_thread;

// The calling task's, or outside any task the system thread's. Only where host_can_suspend.
HostThread& this_task();

// The reference stays right across a suspension.
KOKKOSCTL_ALWAYS_INLINE HostThread& this_host_thread() {
  if constexpr (host_can_suspend) return this_task();
  return system_thread;
}

}  // namespace Kokkos::detail
