# What only the HPX back end does. The other folders run their kernels on it too.
if(NOT Kokkos_ENABLE_HPX)
  return()
endif()

add_executable(test_hpx instances.cpp tasks.cpp)
target_link_libraries(test_hpx PRIVATE kokkos_support)
add_executable(hpx_own_runtime own_runtime.cpp)
target_link_libraries(hpx_own_runtime PRIVATE Kokkos::kokkos)

function(add_hpx_test name environment)
  add_test(NAME library.${name} COMMAND ${ARGN})
  set_tests_properties(library.${name} PROPERTIES
    ENVIRONMENT "${environment}" LABELS library TIMEOUT 300)
endfunction()

# On one system thread, a wait that does not give way never ends. On several, tasks move.
add_hpx_test(hpx "KOKKOS_NUM_THREADS=5" test_hpx)
add_hpx_test(hpx.one_worker "KOKKOS_NUM_THREADS=1" test_hpx)
add_hpx_test(hpx.one_system_thread
  "KOKKOS_NUM_THREADS=3;HPX_COMMANDLINE_OPTIONS=--hpx:threads=1" test_hpx)

# OpenMP's variable must not count, as the runtime has its threads already.
foreach(scenario in-main-task beside-runtime)
  add_hpx_test(hpx.${scenario} "KOKKOS_NUM_THREADS=;OMP_NUM_THREADS=7"
    hpx_own_runtime ${scenario} --hpx:threads=1)
endforeach()
foreach(scenario never-finalized static-guard affinity signal-handlers)
  add_hpx_test(hpx.${scenario} "" hpx_own_runtime ${scenario})
endforeach()
