// Macros that programs use although they are not public.
#pragma once

#include <kokkos/base/error.hpp>

#ifdef KOKKOSCTL_MARKS_FUNCTIONS
#define KOKKOS_IMPL_HOST_FUNCTION __host__
#else
#define KOKKOS_IMPL_HOST_FUNCTION
#endif
#define KOKKOS_IMPL_DEVICE_FUNCTION KOKKOSCTL_DEVICE

#define KOKKOS_IMPL_STRINGIFY(TEXT) KOKKOSCTL_QUOTE_VALUE(TEXT)

// Throws std::runtime_error if a call to the vendor's runtime fails.
#define KOKKOSCTL_SAFE_CALL(CALL, DESCRIBE)                                            \
  [](const ::Kokkos::detail::vendor::Status kokkos_status) {                           \
    if (static_cast<int>(kokkos_status) != 0)                                          \
      ::Kokkos::detail::throw_error("%s:%d: %s failed: %s", __FILE__, __LINE__, #CALL, \
                                    DESCRIBE(kokkos_status));                          \
  }(CALL)
#if defined(KOKKOS_ENABLE_CUDA)
#define KOKKOS_IMPL_CUDA_SAFE_CALL(CALL) KOKKOSCTL_SAFE_CALL(CALL, cudaGetErrorString)
#elif defined(KOKKOS_ENABLE_HIP)
#define KOKKOS_IMPL_HIP_SAFE_CALL(CALL) KOKKOSCTL_SAFE_CALL(CALL, hipGetErrorString)
#endif
#if defined(KOKKOS_ENABLE_HIP) && defined(KOKKOSCTL_ONE_MEMORY)
#define KOKKOS_IMPL_HIP_UNIFIED_MEMORY
#endif

// How a program indexes an mdspan, and what it writes a mapping of its own with.
// NOLINTBEGIN(modernize-macro-to-enum): programs test them with #if
#ifdef __cpp_multidimensional_subscript
#define MDSPAN_USE_BRACKET_OPERATOR 1
#else
#define MDSPAN_USE_BRACKET_OPERATOR 0
#endif
#define MDSPAN_USE_PAREN_OPERATOR 1
// NOLINTEND(modernize-macro-to-enum)
#define MDSPAN_INLINE_FUNCTION KOKKOS_INLINE_FUNCTION
#define MDSPAN_FORCE_INLINE_FUNCTION KOKKOS_FORCEINLINE_FUNCTION
