# Reads the JSON tables in share/.

# Sets `result` to the text of a table, and has CMake run again when that changes.
function(kokkosctl_read_table result name)
  set(file "${PROJECT_SOURCE_DIR}/../share/${name}")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${file}")
  file(READ "${file}" text)
  set(${result} "${text}" PARENT_SCOPE)
endfunction()

# The elements of the array at a path in `json`, as a list. Empty if there is no such array.
function(kokkosctl_json_list result json)
  set(elements "")
  string(JSON array ERROR_VARIABLE absent GET "${json}" ${ARGN})
  if(NOT absent AND NOT array MATCHES "^\\[ *\\]$")
    string(JSON count LENGTH "${array}")
    math(EXPR last "${count} - 1")
    foreach(index RANGE ${last})
      string(JSON element GET "${array}" ${index})
      list(APPEND elements "${element}")
    endforeach()
  endif()
  set(${result} "${elements}" PARENT_SCOPE)
endfunction()
