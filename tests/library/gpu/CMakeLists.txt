# What only a GPU does. The other folders run their kernels on it too.
if(NOT has_gpu)
  return()
endif()

add_executable(test_gpu faults.cpp mirrors.cpp ordering.cpp timers.cpp transfers.cpp tuning.cpp)
if(Kokkos_ENABLE_SYCL)
  target_sources(test_gpu PRIVATE queues.cpp)
else()
  target_sources(test_gpu PRIVATE capture.cpp)
endif()
target_include_directories(test_gpu PRIVATE "${Kokkos_SOURCE_DIR}/src")
target_link_libraries(test_gpu PRIVATE kokkos_support)
add_test(NAME library.gpu COMMAND test_gpu "~[alone]~[.]")
set_tests_properties(library.gpu PROPERTIES LABELS library TIMEOUT 600)

# These watch the free memory of the whole GPU, which other tests would change.
add_test(NAME library.gpu.alone COMMAND test_gpu [alone])
set_tests_properties(library.gpu.alone PROPERTIES LABELS library RUN_SERIAL ON)

# Each of these must fail to build, and not merely draw a warning. SYCL needs no KOKKOS_FUNCTION.
if(Kokkos_ENABLE_SYCL)
  return()
endif()
foreach(name host_call host_join)
  add_library(${name} OBJECT EXCLUDE_FROM_ALL ${name}.cc)
  target_link_libraries(${name} PRIVATE Kokkos::kokkos)
  target_compile_options(${name} PRIVATE -Wno-error)
  add_test(NAME library.gpu.${name} COMMAND "${CMAKE_COMMAND}" --build "${CMAKE_BINARY_DIR}" --target ${name})
  set_tests_properties(library.gpu.${name} PROPERTIES LABELS library RESOURCE_LOCK build_folder
    PASS_REGULAR_EXPRESSION "error[^:]*: (a kernel reaches|calling a __host__ function|reference to __host__ function|no matching)")
endforeach()
