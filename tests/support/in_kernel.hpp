// Runs checks inside a kernel, where Catch2's macros cannot go.
#pragma once

#include "support/kokkos.hpp"

// For the body given to check_in_kernel, whose second parameter is `int& failed`.
#define EXPECT(...) failed = failed != 0 || (__VA_ARGS__) ? failed : __LINE__

// Calls body(zero, failed) once. The compiler does not know `zero`, so it cannot fold what uses it.
template <class Space, class Body>
void check_in_kernel(const Body& body) {
  int first_failing_line = 0;
  Kokkos::parallel_reduce(Kokkos::RangePolicy<Space>(0, 1), body, first_failing_line);
  CHECK(first_failing_line == 0);
}

template <class View>
auto on_host(const View& view) {
  return Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace(), view);
}
