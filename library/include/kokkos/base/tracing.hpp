// What code in a kernel tells the tracer, which follows every load and store of a program that is
// built for `kokkosctl check`. See src/tracer/README.md. Other builds call none of this.
#pragma once

#include <KokkosCore_config.h>

#ifdef KOKKOS_ENABLE_CHECKED_TRACING
#define KOKKOSCTL_IF_TRACED(...) __VA_ARGS__
#else
#define KOKKOSCTL_IF_TRACED(...)
#endif

namespace Kokkos::detail::tracer {

inline constexpr bool enabled = false KOKKOSCTL_IF_TRACED(|| true);

#ifdef KOKKOS_ENABLE_CHECKED_TRACING

// Whether the caller is part of a Checked kernel. No function is so for only part of a call, since
// kernels are called through pointers. The attribute lets a compiler ask just once.
[[gnu::const]] bool in_kernel() noexcept;

// The next iteration of a RangePolicy or MDRangePolicy begins.
void next_point() noexcept;

// A loop inside a team, whose iterations are shared among its threads, its lanes or both.
void begin_loop(bool among_threads, bool among_lanes) noexcept;
void next_iteration(unsigned long long indices_on) noexcept;
void end_loop() noexcept;

// Between these, only one of a thread's lanes runs.
void begin_single() noexcept;
void end_single() noexcept;

// Atomic additions, which the hooks of the compiler would not tell from other atomic operations.
// The first two return the old value.
float fetch_add(float* at, float by) noexcept;
double fetch_add(double* at, double by) noexcept;
void add(float* at, float by) noexcept;
void add(double* at, double by) noexcept;
void add(unsigned* at, unsigned by) noexcept;
void add(unsigned long long* at, unsigned long long by) noexcept;

// Between these, plain loads and stores make up one atomic operation.
void begin_atomic() noexcept;
void end_atomic() noexcept;

// The library's compiled code has taken a lock for the caller, or is about to give one up.
void acquire() noexcept;
void release() noexcept;

void enter_host_code() noexcept;
void leave_host_code() noexcept;

// Checked runs the code in KOKKOS_IF_ON_HOST, which a GPU would not. So that may use host memory.
struct HostCode {
  constexpr HostCode() {
    if (!__builtin_is_constant_evaluated()) enter_host_code();
  }
  constexpr ~HostCode() {
    if (!__builtin_is_constant_evaluated()) leave_host_code();
  }
  HostCode(const HostCode&) = delete;
  HostCode& operator=(const HostCode&) = delete;
};

#endif

}  // namespace Kokkos::detail::tracer
