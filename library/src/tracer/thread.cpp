// The calling thread's state, and the ways in which the library changes it.
#include "tracer/thread.hpp"

#include "tracer/guard.hpp"

#include <mutex>

namespace Kokkos::detail::tracer {

[[gnu::tls_model("initial-exec")]] constinit thread_local Thread self;

void Exclusive::enter() {
  ++self.muted;
  lasting<std::recursive_mutex>().lock();
}

void Exclusive::leave() {
  lasting<std::recursive_mutex>().unlock();
  --self.muted;
}

bool Muted::here() noexcept { return self.muted > 0; }
void Muted::change(int by) noexcept { self.muted += by; }

void OnOneInstance::set(unsigned instance) { self.graph_instance = instance; }

void enter_device() {
  Exclusive::enter();
  guard::install_handler();
}

void leave_device() {
  guard::close_all();
  Exclusive::leave();
}

bool in_kernel() noexcept { return self.launch != nullptr; }

void enter_host_code() noexcept { ++self.in_host_code; }
void leave_host_code() noexcept { --self.in_host_code; }

}  // namespace Kokkos::detail::tracer
