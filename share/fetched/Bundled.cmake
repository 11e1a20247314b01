# kokkosctl has project() include this. add_subdirectory of a folder in KOKKOSCTL_BUNDLED then adds
# the stand-in beside this file, and leaves the project's own copy of Kokkos unread.
include_guard(GLOBAL)

function(kokkosctl_stand_in_for result folder)
  set(${result} "" PARENT_SCOPE)
  get_filename_component(folder "${folder}" REALPATH BASE_DIR "${CMAKE_CURRENT_SOURCE_DIR}")
  foreach(copy IN LISTS KOKKOSCTL_BUNDLED)
    get_filename_component(copy "${copy}" REALPATH BASE_DIR "${CMAKE_SOURCE_DIR}")
    string(COMPARE EQUAL "${folder}" "${copy}" is_copy)
    if(is_copy)
      set(${result} "${CMAKE_CURRENT_FUNCTION_LIST_DIR}" PARENT_SCOPE)
    endif()
  endforeach()
endfunction()

# CMake keeps the command that this replaces as _add_subdirectory. A function would take what the
# folders set with PARENT_SCOPE for itself.
macro(add_subdirectory)
  kokkosctl_stand_in_for(kokkosctl_stand_in "${ARGV0}")
  if(kokkosctl_stand_in)
    _add_subdirectory("${kokkosctl_stand_in}" kokkosctl-kokkos)
  else()
    _add_subdirectory(${ARGV})
  endif()
endmacro()
