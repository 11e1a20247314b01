# The GPU engine's device code, compiled for the host over a stand-in for HIP and run with 32 and 64
# lanes. It does not depend on the build's back ends, so only the build that has fibers makes it.
if(NOT Kokkos_ENABLE_CHECKED)
  return()
endif()

set(library "${Kokkos_SOURCE_DIR}")
add_executable(test_lanes kernels.cpp wavefronts.cpp
  "${library}/src/base/error.cpp" "${library}/src/base/lock_table.gpu.cpp"
  "${library}/src/checked/fiber.cpp")
target_include_directories(test_lanes PRIVATE stand_in "${library}/include" "${library}/src")
target_compile_options(test_lanes PRIVATE -Wno-unknown-pragmas)
target_link_libraries(test_lanes PRIVATE test_support)
add_test(NAME library.lanes COMMAND test_lanes)
set_tests_properties(library.lanes PROPERTIES LABELS library TIMEOUT 600)

# Earlier versions never choose the hardware's floating-point atomics unasked.
find_program(KOKKOSCTL_NEW_CLANG NAMES clang-23 clang-22 clang-21
  HINTS "${CMAKE_SOURCE_DIR}/build/clang-tidy/bin")
if(KOKKOSCTL_NEW_CLANG)
  add_test(NAME library.amd_atomics COMMAND "${KOKKOSCTL_NEW_CLANG}" -x hip -std=c++20 -O2 -S -o -
    --cuda-device-only --offload-arch=gfx90a -nogpuinc -nogpulib "-I${library}/include"
    "${CMAKE_CURRENT_SOURCE_DIR}/atomics.hip")
  set_tests_properties(library.amd_atomics PROPERTIES LABELS library
    PASS_REGULAR_EXPRESSION "atomic_cmpswap" FAIL_REGULAR_EXPRESSION "atomic_add_f64")
else()
  add_skipped_test(library.amd_atomics "Clang 21 or newer")
endif()
