# `kokkosctl check` on real projects. It shares the templates' store, which has the same library.
find_package(Python3 3.9 COMPONENTS Interpreter)
if(NOT Python3_FOUND)
  add_skipped_test(check Python)
  return()
endif()

foreach(group Mistakes OtherProjects Advice)
  string(TOLOWER check.${group} name)
  add_test(NAME ${name} COMMAND Python3::Interpreter "${CMAKE_CURRENT_SOURCE_DIR}/check_test.py"
    "${CMAKE_CURRENT_BINARY_DIR}/${group}" ${group})
  set_tests_properties(${name} PROPERTIES LABELS check TIMEOUT 1200
    ENVIRONMENT "OMP_WAIT_POLICY=passive;CXX=${CMAKE_CXX_COMPILER}"
    ENVIRONMENT_MODIFICATION "PATH=path_list_prepend:${PROJECT_BINARY_DIR}/bin;KOKKOSCTL_HOME=set:${PROJECT_BINARY_DIR}/tests/templates/Zoë's store")
endforeach()
