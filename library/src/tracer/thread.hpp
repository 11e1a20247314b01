// What the hooks need to know about the calling thread, and the one lock over all else.
#pragma once

#include <kokkos/runtime/tracing.hpp>

#include <cstddef>
#include <cstdint>

// The hooks run at every load and store, so what they read must be one instruction away.
#define KOKKOSCTL_NEARBY [[gnu::visibility("hidden")]]

namespace Kokkos::detail::tracer {

using Address = std::uintptr_t;

inline Address address_of(const volatile void* pointer) {
  return reinterpret_cast<Address>(pointer);
}

template <class T = char>
T* pointer_to(Address address) {
  return reinterpret_cast<T*>(address);  // NOLINT(performance-no-int-to-ptr)
}

// It may wrap around the end of the address space.
struct Span {
  Address begin = 0;
  std::size_t bytes = 0;

  bool holds(Address address) const { return address - begin < bytes; }
  Address end() const { return begin + bytes; }
};

inline constexpr Span everywhere{0, SIZE_MAX};

// Names the host or one launch. A Region holds the key of whoever may take a fast path through it.
// Keys are far enough apart to have the size of an access added.
using Key = std::uint64_t;
inline constexpr Key key_step = 32;
inline constexpr Key no_key = key_step;  // opens no gate
inline constexpr Key host_key = 2 * key_step;

class Launch;

struct Thread {
  // Memory outside the arena that needs no look. In a kernel: its stack, its functor, and whatever
  // else it has used last.
  Span stack = everywhere, functor{}, recent{};
  Key key = host_key;
  Launch* launch = nullptr;
  int muted = 0;
  int in_host_code = 0;
  int in_atomic = 0;
  unsigned graph_instance = 0;

  KOKKOSCTL_ALWAYS_INLINE bool may_use(Address outside) const {
    return stack.holds(outside) || functor.holds(outside) || recent.holds(outside);
  }
};

KOKKOSCTL_NEARBY [[gnu::tls_model("initial-exec")]] extern constinit thread_local Thread self;

// Mutes the calling thread, and keeps every other out of the tracer. A thread holds one for as long
// as it is the device, so kernels run one at a time.
class Exclusive {
 public:
  Exclusive() { enter(); }
  ~Exclusive() { leave(); }
  Exclusive(const Exclusive&) = delete;
  Exclusive& operator=(const Exclusive&) = delete;

  static void enter();
  static void leave();
};

// The one object of its type. It is never destroyed, as a program may use Kokkos at exit.
template <class State>
KOKKOSCTL_ALWAYS_INLINE State& lasting() {
  static auto* const state = new State;
  return *state;
}

}  // namespace Kokkos::detail::tracer
