# Every template with plain CMake on this build's back end, and with kokkosctl on OpenMP and Checked;
# a project that version 1 made; and the tutorial. Those for Julia and Python are tested with the bindings.
file(GLOB templates CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}/templates"
  "${PROJECT_SOURCE_DIR}/templates/*")
list(REMOVE_ITEM templates julia python)
find_program(KOKKOSCTL_MPI_COMPILER NAMES mpicxx mpic++)
if(NOT KOKKOSCTL_MPI_COMPILER)
  list(REMOVE_ITEM templates mpi)
  add_skipped_test(templates.mpi MPI)
endif()

# Runs `script` with the further arguments, in a folder of its own.
function(test_script name script)
  add_test(NAME templates.${name} COMMAND bash "${CMAKE_CURRENT_SOURCE_DIR}/${script}"
    "${CMAKE_CURRENT_BINARY_DIR}/${name}" ${ARGN})
  set_tests_properties(templates.${name} PROPERTIES LABELS templates TIMEOUT 1200)
  # Other tests have the other cores, so a thread that spins would hold up the one that it waits for.
  set_property(TEST templates.${name} PROPERTY ENVIRONMENT OMP_WAIT_POLICY=passive
    "CXX=${CMAKE_CXX_COMPILER}" "CMAKE_GENERATOR=${CMAKE_GENERATOR}")
endfunction()

set(flags "${CMAKE_CXX_FLAGS} -Wall -Wextra -Wpedantic -Wshadow")
if(KOKKOSCTL_WERROR)
  string(APPEND flags " -Werror")
endif()
foreach(template IN LISTS templates)
  test_script(${template}.cmake with_cmake.sh "${PROJECT_SOURCE_DIR}/templates/${template}")
  set_tests_properties(templates.${template}.cmake PROPERTIES FIXTURES_REQUIRED installed)
  set_property(TEST templates.${template}.cmake APPEND PROPERTY ENVIRONMENT
    "Kokkos_ROOT=${PROJECT_BINARY_DIR}/tests/package/moved prefix" "CXXFLAGS=${flags}")
endforeach()
# Open MPI does not free all that it allocates, and the thread sanitizer objects to the locks of its
# TCP layer, which one node does not need.
if(KOKKOSCTL_MPI_COMPILER)
  set_property(TEST templates.mpi.cmake APPEND PROPERTY ENVIRONMENT
    LSAN_OPTIONS=detect_leaks=0 OMPI_MCA_btl=^tcp)
endif()

find_program(KOKKOSCTL_HDF5_COMPILER h5cc)
if(KOKKOSCTL_HDF5_COMPILER)
  test_script(hdf5 with_hdf5.sh "${PROJECT_SOURCE_DIR}/templates" ${templates})
  set_tests_properties(templates.hdf5 PROPERTIES FIXTURES_REQUIRED installed)
  set_property(TEST templates.hdf5 APPEND PROPERTY ENVIRONMENT
    "Kokkos_ROOT=${PROJECT_BINARY_DIR}/tests/package/moved prefix" "CXXFLAGS=${CMAKE_CXX_FLAGS}")
else()
  add_skipped_test(templates.hdf5 HDF5)
endif()

if(KOKKOSCTL_BUILD_CLI AND Kokkos_ENABLE_OPENMP)
  # These share a store, so each back end's library is compiled once.
  function(test_kokkosctl name)
    test_script(${name} ${ARGN})
    set_property(TEST templates.${name} PROPERTY ENVIRONMENT_MODIFICATION
      "PATH=path_list_prepend:${PROJECT_BINARY_DIR}/bin"
      "KOKKOSCTL_HOME=set:${CMAKE_CURRENT_BINARY_DIR}/Zoë's store")
  endfunction()

  foreach(template IN LISTS templates)
    test_kokkosctl(${template}.kokkosctl with_kokkosctl.sh ${template} OpenMP Checked)
  endforeach()
  test_kokkosctl(version_1 version_1.sh "${PROJECT_SOURCE_DIR}/tests/fixtures/v1")
  test_kokkosctl(tutorial tutorial.sh "${PROJECT_SOURCE_DIR}/docs/tutorial.md")
endif()
