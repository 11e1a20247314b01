# The harness alone, the suites' checks, and then the programs as a user runs them.
add_executable(test_bench_harness measure.cpp options.cpp report.cpp sizing.cpp)
target_link_libraries(test_bench_harness PRIVATE bench_harness test_support)
add_test(NAME benchmarks.harness COMMAND test_bench_harness)

add_executable(test_bench_validation validation.cpp)
target_link_libraries(test_bench_validation PRIVATE kokkos_support bench_alone)
add_test(NAME benchmarks.validation COMMAND test_bench_validation)

foreach(suite IN ITEMS stream stencil latency reduce scan sort atomics random transfer)
  target_link_libraries(test_bench_validation PRIVATE bench_${suite}_cases)
  add_test(NAME benchmarks.${suite}
    COMMAND ${CMAKE_COMMAND} -DSUITE=${suite} -DPROGRAM=$<TARGET_FILE:bench_${suite}>
            -P ${CMAKE_CURRENT_SOURCE_DIR}/run_program.cmake)
  # Its two threads wait for each other at every launch, which takes long on a shared core.
  set_tests_properties(benchmarks.${suite} PROPERTIES PROCESSORS 2)
endforeach()

# With 3 ranks, the two neighbours along an axis differ. With 4, two axes are shared out.
if(TARGET bench_halo_mpi)
  foreach(ranks IN ITEMS 3 4)
    add_test(NAME benchmarks.halo.${ranks}
      COMMAND ${CMAKE_COMMAND} -DSUITE=halo -DPROGRAM=$<TARGET_FILE:bench_halo_mpi>
              -DMPIEXEC=${MPIEXEC_EXECUTABLE} -DRANKS=${ranks}
              -P ${CMAKE_CURRENT_SOURCE_DIR}/run_program.cmake)
  endforeach()
else()
  add_skipped_test(benchmarks.halo MPI)
endif()

get_directory_property(tests TESTS)
set_tests_properties(${tests} PROPERTIES LABELS benchmarks TIMEOUT 300)
