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
