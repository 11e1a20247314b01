// What a test of the library includes: Kokkos, Catch2, and one test body for every back end.
#pragma once

#include <Kokkos_Core.hpp>

#include "support/aborts.hpp"
#include "support/catch.hpp"

// TEST_ON_EACH_SPACE("name") { ... } makes a test case for each enabled execution space, which the
// body knows as TestType. Each is tagged with its space, so `test_view [Cuda]` runs only those.
//
// The body is a function template at namespace scope, where nvcc allows KOKKOS_LAMBDA. Its name
// comes from the line and not from __COUNTER__, which the host and device passes may disagree on.
#define TEST_ON_EACH_SPACE(...) KOKKOSCTL_TEST_AT_LINE(__LINE__, __VA_ARGS__, "", )
#define KOKKOSCTL_TEST_AT_LINE(LINE, NAME, TAGS, ...) KOKKOSCTL_TEST_BODY(LINE, NAME, TAGS)
#define KOKKOSCTL_TEST_BODY(LINE, NAME, TAGS)                           \
  template <class TestType>                                             \
  static void test_at_line_##LINE();                                    \
  static const bool registered_at_line_##LINE [[maybe_unused]] = [] {   \
    KOKKOSCTL_ON_SPACE(Kokkos, Serial, test_at_line_##LINE, NAME, TAGS) \
    KOKKOSCTL_ON_PARALLEL_HOST(test_at_line_##LINE, NAME, TAGS)         \
    KOKKOSCTL_ON_DEVICE(test_at_line_##LINE, NAME, TAGS)                \
    return true;                                                        \
  }();                                                                  \
  template <class TestType>                                             \
  static void test_at_line_##LINE()

#define KOKKOSCTL_ON_SPACE(NAMESPACE, SPACE, BODY, NAME, TAGS) \
  REGISTER_TEST_CASE(&BODY<NAMESPACE::SPACE>, NAME " - " #SPACE, TAGS "[" #SPACE "]");

#if defined(KOKKOS_ENABLE_OPENMP)
#define KOKKOSCTL_ON_PARALLEL_HOST(...) KOKKOSCTL_ON_SPACE(Kokkos, OpenMP, __VA_ARGS__)
#elif defined(KOKKOS_ENABLE_THREADS)
#define KOKKOSCTL_ON_PARALLEL_HOST(...) KOKKOSCTL_ON_SPACE(Kokkos, Threads, __VA_ARGS__)
#elif defined(KOKKOS_ENABLE_HPX)
#define KOKKOSCTL_ON_PARALLEL_HOST(...) KOKKOSCTL_ON_SPACE(Kokkos::Experimental, HPX, __VA_ARGS__)
#else
#define KOKKOSCTL_ON_PARALLEL_HOST(...)
#endif

#if defined(KOKKOS_ENABLE_CUDA)
#define KOKKOSCTL_ON_DEVICE(...) KOKKOSCTL_ON_SPACE(Kokkos, Cuda, __VA_ARGS__)
#elif defined(KOKKOS_ENABLE_HIP)
#define KOKKOSCTL_ON_DEVICE(...) KOKKOSCTL_ON_SPACE(Kokkos, HIP, __VA_ARGS__)
#elif defined(KOKKOSCTL_SYCL)
#define KOKKOSCTL_ON_DEVICE(...) KOKKOSCTL_ON_SPACE(Kokkos, SYCL, __VA_ARGS__)
#elif defined(KOKKOS_ENABLE_CHECKED)
#define KOKKOSCTL_ON_DEVICE(...) KOKKOSCTL_ON_SPACE(Kokkos::Experimental, Checked, __VA_ARGS__)
#else
#define KOKKOSCTL_ON_DEVICE(...)
#endif
