# The tests, laid out like the code that they test.
add_subdirectory(support)
add_subdirectory(library)
if(KOKKOSCTL_BUILD_CLI)
  add_subdirectory(cli)
endif()
if(KOKKOSCTL_BUILD_BENCHMARKS)
  add_subdirectory(benchmarks)
endif()
