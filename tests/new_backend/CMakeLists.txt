# It builds a library of its own, so one configuration is enough to run it.
if(Kokkos_ENABLE_CHECKED)
  add_test(NAME library.new_backend
    COMMAND "${CMAKE_COMMAND}" "-DROOT=${Kokkos_SOURCE_DIR}/.." "-DWORK=${CMAKE_CURRENT_BINARY_DIR}/work"
      "-DCXX=${CMAKE_CXX_COMPILER}" -P "${CMAKE_CURRENT_SOURCE_DIR}/check.cmake")
  set_tests_properties(library.new_backend PROPERTIES LABELS library TIMEOUT 600)
endif()
