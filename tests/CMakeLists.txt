# The tests, laid out like the code that they test.

# Stands for tests that cannot run without `tool`, so that CTest lists them as skipped.
function(add_skipped_test name tool)
  add_test(NAME ${name} COMMAND "${CMAKE_COMMAND}" -E echo "Skipped: this test needs ${tool}.")
  set_tests_properties(${name} PROPERTIES SKIP_REGULAR_EXPRESSION "^Skipped")
endfunction()

# The system's own Python comes first, as its packages are those that .ci/setup.sh installs.
find_program(KOKKOSCTL_PYTHON python3 HINTS /usr/bin)
execute_process(COMMAND "${KOKKOSCTL_PYTHON}" -c "from numpy import from_dlpack"
  RESULT_VARIABLE lacks_numpy ERROR_QUIET)

if(Kokkos_ENABLE_CUDA OR Kokkos_ENABLE_HIP OR Kokkos_ENABLE_SYCL)
  set(has_gpu ON)
endif()

add_subdirectory(support)
add_subdirectory(library)
add_subdirectory(launcher)
add_subdirectory(layers)
add_subdirectory(new_backend)
add_subdirectory(package)
if(KOKKOSCTL_BUILD_CLI)
  add_subdirectory(cli)
endif()
if(KOKKOSCTL_BUILD_BENCHMARKS)
  add_subdirectory(benchmarks)
endif()
add_subdirectory(bindings)
add_subdirectory(packaging)
add_subdirectory(templates)
if(KOKKOSCTL_BUILD_CLI AND Kokkos_ENABLE_OPENMP)
  add_subdirectory(check)
endif()
