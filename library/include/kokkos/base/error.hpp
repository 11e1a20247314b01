// The ways in which the library stops: Kokkos::abort, KOKKOS_ASSERT, and the compiled entry points
// that build every message, so that no template holds error text.
#pragma once

#include <kokkos/base/macros.hpp>

// For a function that stops a kernel. See vendor::trap for why SYCL is not told.
#if defined(KOKKOSCTL_SYCL) && defined(KOKKOSCTL_DEVICE_PASS)
#define KOKKOSCTL_NORETURN
#else
#define KOKKOSCTL_NORETURN [[noreturn]]
#endif

namespace Kokkos {
namespace detail {

// For a broken precondition: prints the message on standard error and aborts.
[[noreturn, gnu::cold, gnu::format(printf, 1, 2)]] void abort_with(const char* format, ...);

// For a failure that a program can recover from: throws std::runtime_error.
[[noreturn, gnu::cold, gnu::format(printf, 1, 2)]] void throw_error(const char* format, ...);

// Prints on standard error, unless warnings are disabled.
[[gnu::cold, gnu::format(printf, 1, 2)]] void warn(const char* format, ...);
void enable_warnings(bool enabled);
bool warnings_enabled();

}  // namespace detail

// Prints the message and ends the program, from the host or from a kernel.
KOKKOSCTL_NORETURN KOKKOS_INLINE_FUNCTION void abort(const char* message) {
  KOKKOS_IF_ON_HOST((detail::abort_with("%s", message);))
  KOKKOS_IF_ON_DEVICE((detail::vendor::trap(message);))
}

}  // namespace Kokkos

#define KOKKOSCTL_QUOTE(TEXT) #TEXT
#define KOKKOSCTL_QUOTE_VALUE(MACRO) KOKKOSCTL_QUOTE(MACRO)

// Aborts if the condition is false, except in a release build. It works in kernels.
#if !defined(NDEBUG) || defined(KOKKOS_ENABLE_DEBUG)
#define KOKKOS_ASSERT(...)                                                                      \
  {                                                                                             \
    if (!bool(__VA_ARGS__))                                                                     \
      ::Kokkos::abort(__FILE__                                                                  \
                      ":" KOKKOSCTL_QUOTE_VALUE(__LINE__) ": assertion failed: " #__VA_ARGS__); \
  }
#else
#define KOKKOS_ASSERT(...)
#endif
#define KOKKOS_EXPECTS(...) KOKKOS_ASSERT(__VA_ARGS__)
#define KOKKOS_ENSURES(...) KOKKOS_ASSERT(__VA_ARGS__)
