// The function annotations and version macros of the Kokkos API, and the few that we add.
#pragma once

#include <KokkosCore_config.h>
#include <kokkos/base/tracing.hpp>

// KOKKOSCTL_GPU           the library was built with a GPU back end
// KOKKOSCTL_GPU_COMPILER  this file is being compiled by the GPU compiler
// KOKKOSCTL_DEVICE_PASS   that compiler is now generating device code
// KOKKOSCTL_SYCL          that back end is SYCL. Checked may define KOKKOS_ENABLE_SYCL too
#if defined(KOKKOS_ENABLE_CUDA)
#include <kokkos/base/vendor_cuda.hpp>
#elif defined(KOKKOS_ENABLE_HIP)
#include <kokkos/base/vendor_hip.hpp>
#elif defined(KOKKOS_ENABLE_DEFAULT_DEVICE_TYPE_SYCL)
#include <kokkos/base/vendor_sycl.hpp>
#endif

// The vendor's runtime has graphs, and a Kokkos::Graph is one of them.
#if defined(KOKKOSCTL_GPU) && !defined(KOKKOSCTL_SYCL)
#define KOKKOSCTL_GPU_GRAPHS
#endif

// A SYCL compiler finds out for itself which functions kernels call.
#if defined(KOKKOSCTL_GPU_COMPILER) && !defined(KOKKOSCTL_SYCL)
#define KOKKOSCTL_MARKS_FUNCTIONS
#define KOKKOS_FUNCTION __host__ __device__
#define KOKKOSCTL_DEVICE __device__
#else
#define KOKKOS_FUNCTION
#define KOKKOSCTL_DEVICE
#endif

#if defined(KOKKOSCTL_GPU_COMPILER) && defined(KOKKOSCTL_SYCL)
#define KOKKOS_RELOCATABLE_FUNCTION SYCL_EXTERNAL
#else
#define KOKKOS_RELOCATABLE_FUNCTION KOKKOS_FUNCTION
#endif

#include <kokkos/base/lambda.hpp>

#define KOKKOSCTL_ALWAYS_INLINE inline __attribute__((always_inline))

// In C++20, Clang takes an attribute before a lambda's parameters only for CUDA and HIP.
#if defined(__clang__) && (!defined(KOKKOSCTL_MARKS_FUNCTIONS) || defined(KOKKOS_COMPILER_NVCC))
#define KOKKOSCTL_INLINE_LAMBDA
#else
#define KOKKOSCTL_INLINE_LAMBDA __attribute__((always_inline))
#endif

#define KOKKOS_INLINE_FUNCTION KOKKOS_FUNCTION inline
#define KOKKOS_FORCEINLINE_FUNCTION KOKKOS_FUNCTION KOKKOSCTL_ALWAYS_INLINE
#define KOKKOS_CLASS_LAMBDA [ =, *this ] KOKKOS_FUNCTION
#define KOKKOS_FORCEINLINE_LAMBDA KOKKOS_LAMBDA KOKKOSCTL_INLINE_LAMBDA
#define KOKKOS_FORCEINLINE_CLASS_LAMBDA KOKKOS_CLASS_LAMBDA KOKKOSCTL_INLINE_LAMBDA
#define KOKKOS_RESTRICT __restrict__

// nvcc infers where defaulted functions and deduction guides run, and warns when told. Clang must
// be told, of deduction guides only before version 23.
#if defined(KOKKOSCTL_GPU_COMPILER) && defined(__clang__) && !defined(KOKKOS_COMPILER_NVCC)
#define KOKKOS_DEFAULTED_FUNCTION KOKKOS_INLINE_FUNCTION
#else
#define KOKKOS_DEFAULTED_FUNCTION inline
#endif
#if defined(__clang__) && __clang_major__ < 22 && !defined(KOKKOS_COMPILER_NVCC)
#define KOKKOS_DEDUCTION_GUIDE KOKKOS_FUNCTION
#else
#define KOKKOS_DEDUCTION_GUIDE
#endif

#define KOKKOSCTL_UNWRAP(...) __VA_ARGS__

// Drops the parentheses around CODE, if it has them. Either way the text then starts with the name
// KOKKOSCTL_BARE, which is pasted into that of an empty macro.
#define KOKKOSCTL_STATEMENTS(CODE) {KOKKOSCTL_DROP_FIRST(KOKKOSCTL_BARE CODE)}
#define KOKKOSCTL_BARE(...) KOKKOSCTL_BARE __VA_ARGS__
#define KOKKOSCTL_DROP_FIRST(...) KOKKOSCTL_PASTE_EMPTY(__VA_ARGS__)
#define KOKKOSCTL_PASTE_EMPTY(...) KOKKOSCTL_NO_##__VA_ARGS__
#define KOKKOSCTL_NO_KOKKOSCTL_BARE

// The argument is a statement list in its own parentheses: KOKKOS_IF_ON_HOST((return 1;)). One
// without commas can do without them.
#ifdef KOKKOSCTL_DEVICE_PASS
#define KOKKOS_IF_ON_DEVICE(CODE) KOKKOSCTL_STATEMENTS(CODE)
#define KOKKOSCTL_ON_HOST(CODE) \
  {                             \
  }
#else
#define KOKKOS_IF_ON_DEVICE(CODE) \
  {                               \
  }
#define KOKKOSCTL_ON_HOST(CODE) KOKKOSCTL_STATEMENTS(CODE)
#endif

// The two differ only for the tracer, which holds the code in KOKKOSCTL_ON_HOST to a GPU's rules.
#ifdef KOKKOS_ENABLE_CHECKED_TRACING
#define KOKKOS_IF_ON_HOST(CODE) KOKKOSCTL_IN_HOST_CODE(__LINE__, KOKKOSCTL_ON_HOST(CODE))
#define KOKKOSCTL_IN_HOST_CODE(N, ...) {KOKKOSCTL_DECLARE_HOST_CODE(N) __VA_ARGS__}
#define KOKKOSCTL_DECLARE_HOST_CODE(N) \
  const ::Kokkos::detail::tracer::HostCode kokkos_host_code_##N;
#else
#define KOKKOS_IF_ON_HOST(CODE) KOKKOSCTL_ON_HOST(CODE)
#endif

#define KOKKOSCTL_VERSION_NUMBER(MAJOR, MINOR, PATCH) ((MAJOR) * 10000 + (MINOR) * 100 + (PATCH))
#define KOKKOS_VERSION_LESS(...) (KOKKOS_VERSION < KOKKOSCTL_VERSION_NUMBER(__VA_ARGS__))
#define KOKKOS_VERSION_LESS_EQUAL(...) (KOKKOS_VERSION <= KOKKOSCTL_VERSION_NUMBER(__VA_ARGS__))
#define KOKKOS_VERSION_GREATER(...) (KOKKOS_VERSION > KOKKOSCTL_VERSION_NUMBER(__VA_ARGS__))
#define KOKKOS_VERSION_GREATER_EQUAL(...) (KOKKOS_VERSION >= KOKKOSCTL_VERSION_NUMBER(__VA_ARGS__))
#define KOKKOS_VERSION_EQUAL(...) (KOKKOS_VERSION == KOKKOSCTL_VERSION_NUMBER(__VA_ARGS__))

#if defined(__INTEL_LLVM_COMPILER)
#define KOKKOS_COMPILER_INTEL_LLVM __INTEL_LLVM_COMPILER
#elif defined(__clang__)
#define KOKKOS_COMPILER_CLANG (__clang_major__ * 100 + __clang_minor__ * 10 + __clang_patchlevel__)
#elif defined(__GNUC__)
#define KOKKOS_COMPILER_GNU (__GNUC__ * 100 + __GNUC_MINOR__ * 10 + __GNUC_PATCHLEVEL__)
#endif

#define KOKKOS_DEPRECATED [[deprecated]]
#define KOKKOS_DEPRECATED_WITH_COMMENT(COMMENT) [[deprecated(COMMENT)]]
