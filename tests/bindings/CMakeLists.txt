# The C interface, and the languages over it where they are installed. All call one kernel library.
if(NOT KOKKOSCTL_BUILD_BINDINGS)
  return()
endif()
enable_language(C)
set(bindings "${Kokkos_SOURCE_DIR}/bindings")

add_library(binding_kernels SHARED kernels.cpp)
target_link_libraries(binding_kernels PUBLIC Kokkos::kokkos Kokkos::bindings)
target_compile_definitions(binding_kernels PRIVATE KOKKOS_LEAN_HEADERS)

add_executable(test_c_interface main.c dlpack.c execution.c typed.c views.c)
set_target_properties(test_c_interface PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF LINKER_LANGUAGE CXX)
target_compile_options(test_c_interface PRIVATE -O0 -Wall -Wextra -Wpedantic
  $<$<BOOL:${KOKKOSCTL_WERROR}>:-Werror>)
target_include_directories(test_c_interface PRIVATE "${bindings}/src")
target_link_libraries(test_c_interface PRIVATE binding_kernels)
add_test(NAME bindings.c COMMAND test_c_interface)
set_tests_properties(bindings.c PROPERTIES FAIL_REGULAR_EXPRESSION "Kokkos warning")

# An interpreter cannot load a library that needs a sanitizer's runtime.
if(CMAKE_CXX_FLAGS MATCHES "-fsanitize" OR CMAKE_CROSSCOMPILING)
  return()
endif()

# With the store and the compiler of the other templates' tests, so that no library is built twice.
set(as_templates "PATH=path_list_prepend:${PROJECT_BINARY_DIR}/bin"
  "KOKKOSCTL_HOME=set:${PROJECT_BINARY_DIR}/tests/templates/Zoë's store"
  "CXX=set:${CMAKE_CXX_COMPILER}" "CMAKE_GENERATOR=set:${CMAKE_GENERATOR}")

if(lacks_numpy)
  add_skipped_test(bindings.python "Python with NumPy 1.22 or newer")
else()
  foreach(topic calls dlpack view)
    add_test(NAME bindings.python.${topic} COMMAND "${KOKKOSCTL_PYTHON}" -B
      "${CMAKE_CURRENT_SOURCE_DIR}/${topic}_test.py" $<TARGET_FILE:binding_kernels>)
    set_tests_properties(bindings.python.${topic} PROPERTIES
      ENVIRONMENT "PYTHONPATH=${bindings}/python"
      FAIL_REGULAR_EXPRESSION "Kokkos warning|Exception ignored")
  endforeach()

  execute_process(COMMAND "${KOKKOSCTL_PYTHON}" -c "import flit_core, pip"
    RESULT_VARIABLE lacks_pip ERROR_QUIET)
  find_package(Git QUIET)
  if(lacks_pip OR NOT Git_FOUND)
    add_skipped_test(bindings.python.project "pip, flit and git")
  elseif(KOKKOSCTL_BUILD_CLI AND Kokkos_ENABLE_OPENMP)
    add_test(NAME bindings.python.project COMMAND bash "${CMAKE_CURRENT_SOURCE_DIR}/python_project.sh"
      "${CMAKE_CURRENT_BINARY_DIR}/python_project" "${KOKKOSCTL_PYTHON}" "${bindings}/python" ${KOKKOSCTL_VERSION})
    set_tests_properties(bindings.python.project PROPERTIES TIMEOUT 900
      ENVIRONMENT OMP_WAIT_POLICY=passive)
    set_property(TEST bindings.python.project PROPERTY ENVIRONMENT_MODIFICATION ${as_templates})
  endif()
endif()

find_program(KOKKOSCTL_JULIA julia)
if(Kokkos_ENABLE_HPX AND TCMALLOC_LIBRARY)
  add_skipped_test(bindings.julia "an HPX without tcmalloc") # which crashes Julia as it loads
elseif(KOKKOSCTL_JULIA)
  add_subdirectory(julia)
else()
  add_skipped_test(bindings.julia julia)
endif()
