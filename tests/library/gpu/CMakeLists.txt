# What only a GPU does. The other folders run their kernels on it too.
if(NOT Kokkos_ENABLE_CUDA AND NOT Kokkos_ENABLE_HIP)
  return()
endif()

add_executable(test_gpu capture.cpp faults.cpp ordering.cpp timers.cpp transfers.cpp tuning.cpp)
target_include_directories(test_gpu PRIVATE "${Kokkos_SOURCE_DIR}/src")
target_link_libraries(test_gpu PRIVATE kokkos_support)
add_test(NAME library.gpu COMMAND test_gpu)
set_tests_properties(library.gpu PROPERTIES LABELS library TIMEOUT 600)
