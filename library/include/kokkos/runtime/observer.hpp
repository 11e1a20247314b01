// The one place where the library tells the Checked back end of launches, accesses, barriers,
// fences and allocations. In any other build these calls compile to nothing, or to checks that cost
// a correct program nothing.
#pragma once

#include <kokkos/base/error.hpp>
#include <kokkos/runtime/backend.hpp>
#include <kokkos/runtime/tracing.hpp>
#include <kokkos/runtime/tracker.hpp>

#include <cstddef>
#include <string>

namespace Kokkos::detail {
namespace observer {

#ifdef KOKKOS_ENABLE_CHECKED
inline constexpr bool enabled = true;
#else
inline constexpr bool enabled = false;
#endif

struct Kernel {
  Backend backend;
  const char* label;
  const char* signature;  // names the functor if the label is empty; may be null
  bool muted = false;     // it is part of a copy, which the tracer has been told of as a whole
};

// One after which the program cannot go on, in the terms of docs/checked.md.
struct Mistake {
  const char* kind;
  std::string problem;
  const char* fix;
  const Record* view;
  std::string index{};
};

// At a collective, the threads of a team also exchange values.
enum class Meeting : unsigned char { barrier, collective };

}  // namespace observer

#ifdef KOKKOS_ENABLE_DEBUG_BOUNDS_CHECK
inline constexpr bool check_bounds = true;
#else
inline constexpr bool check_bounds = observer::enabled;
#endif

// The observer itself, in src/checked. Only the functions below use these.
namespace checked {

extern constinit thread_local bool on_device;
extern constinit thread_local const char* next_signature;

observer::Kernel launch(Backend backend, const char* label);
const observer::Kernel* enter(const observer::Kernel* kernel);  // returns the one that it was in
void require_host(const char* action, const char* label);
void poison(void* memory, std::size_t bytes);
void wait_for_team(observer::Meeting meeting);
std::string whereabouts();
[[noreturn]] void stop(const observer::Mistake& mistake, const std::string& message);
[[noreturn]] void report_access(bool has_memory, const Record* view, Memory memory);

}  // namespace checked

[[noreturn]] void report_access_by_host(const Record* view, Memory memory);

namespace observer {

// Whether the calling thread is playing a device.
inline bool on_device() {
  if constexpr (enabled) return checked::on_device;
  return false;
}

// A sentence for the end of a message that names the running kernel, if that is known.
inline std::string whereabouts() {
  if constexpr (enabled) return checked::whereabouts();
  return "";
}

// Aborts with the message, after telling `kokkosctl check` if that runs the program.
[[noreturn]] inline void stop([[maybe_unused]] const Mistake& mistake, const std::string& message) {
  if constexpr (enabled) checked::stop(mistake, message);
  abort_with("%s", message.c_str());
}

// The calling thread's next launch is of the functor with this signature.
inline void before_launch([[maybe_unused]] const char* signature) {
  if constexpr (enabled) checked::next_signature = signature;
}

// While this lives, the calling thread works in a host kernel.
class InKernel {
 public:
  InKernel([[maybe_unused]] Backend backend, [[maybe_unused]] const char* label) {
    if constexpr (enabled) outer_ = checked::enter(&(kernel_ = checked::launch(backend, label)));
  }

  // For the other workers of the same kernel.
  explicit InKernel([[maybe_unused]] const InKernel* launcher) {
    if constexpr (enabled) outer_ = checked::enter(&launcher->kernel_);
  }

  ~InKernel() {
    if constexpr (enabled) checked::enter(outer_);
  }
  InKernel(const InKernel&) = delete;
  InKernel& operator=(const InKernel&) = delete;

 private:
  [[maybe_unused]] Kernel kernel_{};
  [[maybe_unused]] const Kernel* outer_ = nullptr;
};

// An element of a View is about to be used. Which side runs this code is known at compile time,
// except on Checked, which runs the same code on both.
template <Memory Kind>
KOKKOS_FORCEINLINE_FUNCTION void access([[maybe_unused]] bool has_memory,
                                        [[maybe_unused]] const Tracker& view) {
  [[maybe_unused]] constexpr bool by_host = host_reaches(Kind);
  [[maybe_unused]] constexpr bool by_device = Kind != Memory::host;
  KOKKOSCTL_ON_HOST((
      if constexpr (tracer::enabled) {
        if (!has_memory) checked::report_access(false, view.record(), Kind);
      } else if constexpr (enabled) {
        if (!has_memory || !(checked::on_device ? by_device : by_host))
          checked::report_access(has_memory, view.record(), Kind);
      } else if constexpr (!by_host) { report_access_by_host(view.record(), Kind); }))
  KOKKOS_IF_ON_DEVICE(
      (if constexpr (!by_device) Kokkos::abort("A GPU kernel accessed a View of host memory.");))
}

#ifdef KOKKOS_ENABLE_CHECKED_TRACING
template <Memory Kind>
void wrap(const volatile void* memory, std::size_t bytes) {
  if constexpr (Kind == Memory::host) tracer::wrap(memory, bytes);
}

// The tracer lets the program go on after such an access, and wants the element's address.
template <Memory Kind, class T>
KOKKOSCTL_ALWAYS_INLINE void traced_access(T* element, const Tracker& view) {
  if (!is_shared(Kind) && tracer::in_kernel() == host_reaches(Kind))
    asm volatile("" : : "r"(tracer::out_of_reach(element)));
  if (Kind == Memory::host && !view.record())
    asm volatile("" : : "r"(tracer::use_unmanaged(element)));
}
#endif

// A thread has come to a meeting of its team. Returns true if the observer has held the meeting.
inline bool barrier([[maybe_unused]] Meeting meeting) {
  if constexpr (enabled)
    if (on_device()) checked::wait_for_team(meeting);
  return on_device();
}

inline void fence([[maybe_unused]] const char* label) {
  if constexpr (enabled) checked::require_host("wait at the fence", label);
}

inline void before_allocation([[maybe_unused]] const char* label) {
  if constexpr (enabled) checked::require_host("allocate", label);
}

// The program gets memory that holds no values.
inline void left_uninitialised([[maybe_unused]] void* memory, [[maybe_unused]] std::size_t bytes) {
  if constexpr (tracer::enabled)
    tracer::leave_uninitialised(memory);
  else if constexpr (enabled)
    checked::poison(memory, bytes);
}

}  // namespace observer
}  // namespace Kokkos::detail
