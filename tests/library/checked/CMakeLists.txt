# What only the Checked back end does. The other folders run their kernels on it too.
if(NOT Kokkos_ENABLE_CHECKED)
  return()
endif()

add_executable(test_checked memory.cpp order.cpp teams.cpp)
target_link_libraries(test_checked PRIVATE kokkos_support)
add_test(NAME library.checked COMMAND test_checked)
set_tests_properties(library.checked PROPERTIES LABELS library TIMEOUT 600)
