# Kokkos_IO.hpp: on its own, and against the programs whose formats it writes.
add_executable(test_io files.cpp)
target_link_libraries(test_io PRIVATE kokkos_support)
add_test(NAME library.io COMMAND test_io)
set_tests_properties(library.io PROPERTIES LABELS library)

if(lacks_numpy OR CMAKE_CROSSCOMPILING)
  add_skipped_test(library.io.peers "Python with NumPy 1.22 or newer")
  return()
endif()
add_executable(io_samples samples.cpp)
target_link_libraries(io_samples PRIVATE Kokkos::kokkos)
target_compile_options(io_samples PRIVATE -O0)
add_test(NAME library.io.peers
  COMMAND "${KOKKOSCTL_PYTHON}" -B "${CMAKE_CURRENT_SOURCE_DIR}/peers_test.py" $<TARGET_FILE:io_samples>)
set_tests_properties(library.io.peers PROPERTIES LABELS library)
