// What the HPX back end's workers need of HPX's runtime and its tasks.
#pragma once

#include <kokkos/runtime/host_thread.hpp>

namespace Kokkos::detail {

// Starts HPX's runtime, unless the program has.
void start_hpx(int threads);

// Stops it if start_hpx started it.
void stop_hpx();

bool in_hpx_task();

// The threads that a task started now could run on. There are none once the runtime has stopped.
int hpx_threads();

// While this lives, this_host_thread() gives `thread` to the calling task.
class ActingAs {
 public:
  explicit ActingAs(HostThread& thread);
  ~ActingAs();
  ActingAs(const ActingAs&) = delete;
  ActingAs& operator=(const ActingAs&) = delete;

 private:
  HostThread*& role_;
  HostThread* before_;
};

}  // namespace Kokkos::detail
