// What the rest of the runtime asks of the Checked back end. The functions exist only in a Checked
// build, so callers test `has_checked` with `if constexpr`.
#pragma once

#include <kokkos/runtime/spaces_checked.hpp>

#include <cstddef>
#include <string>

namespace Kokkos::detail {

class HostInstance;

#ifdef KOKKOS_ENABLE_CHECKED
inline constexpr bool has_checked = true;
#else
inline constexpr bool has_checked = false;
#endif

namespace checked {

// The most threads that a team has on any GPU.
inline constexpr int largest_team = 1024;

HostInstance* new_instance();

// Fills memory with a pattern that reads as NaN, as a huge integer and as a wild pointer.
void poison(void* memory, std::size_t bytes);

struct Kernel {
  Backend backend;
  const char* label;
  const char* signature;  // names the functor if the label is empty; may be null
};

// The kernel that the calling thread works in, or null.
const Kernel* running_kernel();

// For messages: `kernel "axpy" on Checked`, or "host code" outside any kernel.
std::string running_code();

// Aborts if the calling thread is playing the device. The message says that it tried to `action`
// what `label` names.
void require_host(const char* action, const char* label);

// While this lives, the calling thread works in the kernel. Other builds keep no such account.
class [[maybe_unused]] Inside {
 public:
#ifdef KOKKOS_ENABLE_CHECKED
  Inside(Backend backend, const char* label);
  explicit Inside(const Inside* launcher);  // for the other workers of the same kernel
  ~Inside();
#else
  Inside(Backend /*backend*/, const char* /*label*/) {}
  explicit Inside(const Inside* /*launcher*/) {}
#endif
  Inside(const Inside&) = delete;
  Inside& operator=(const Inside&) = delete;

#ifdef KOKKOS_ENABLE_CHECKED
 private:
  Kernel kernel_;
  const Kernel* outer_ = running_kernel();
#endif
};

}  // namespace checked
}  // namespace Kokkos::detail
