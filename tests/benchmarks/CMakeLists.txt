# The harness alone, the suites' checks, and then the programs as a user runs them.
add_executable(test_bench_harness measure.cpp options.cpp report.cpp sizing.cpp)
target_link_libraries(test_bench_harness PRIVATE bench_harness test_support)
add_test(NAME benchmarks.harness COMMAND test_bench_harness)

add_executable(test_bench_validation validation.cpp)
target_link_libraries(test_bench_validation
  PRIVATE bench_stream_cases bench_stencil_cases kokkos_support)
add_test(NAME benchmarks.validation COMMAND test_bench_validation)

foreach(suite IN ITEMS stream stencil)
  add_test(NAME benchmarks.${suite}
    COMMAND ${CMAKE_COMMAND} -DSUITE=${suite} -DPROGRAM=$<TARGET_FILE:bench_${suite}>
            -P ${CMAKE_CURRENT_SOURCE_DIR}/run_program.cmake)
endforeach()

get_directory_property(tests TESTS)
set_tests_properties(${tests} PROPERTIES LABELS benchmarks TIMEOUT 300)
