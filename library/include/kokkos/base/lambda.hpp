// KOKKOS_LAMBDA. In a member function it captures `this`, a pointer to host memory.
//
// g++ warns of that, but not where the capture is spelt in a system header, which is how CMake
// shows ours to a project. The line marker says that what follows is none. The pragma before it
// keeps -Wpedantic from objecting to the marker.
#pragma once

#if defined(__GNUC__) && !defined(__clang__) && !defined(KOKKOS_COMPILER_NVCC)
#pragma GCC system_header
# 11 __FILE__
#endif
#define KOKKOS_LAMBDA [=] KOKKOS_FUNCTION
