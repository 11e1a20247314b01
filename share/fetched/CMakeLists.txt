# kokkosctl gives this folder to a project in place of the Kokkos that it would download or bundles.
# It offers the library from the store with the targets and variables of a Kokkos in the source tree.
cmake_minimum_required(VERSION 3.22)

get_directory_property(options VARIABLES)
list(FILTER options INCLUDE REGEX "^Kokkos_ENABLE_")
list(REMOVE_DUPLICATES options)
foreach(option IN LISTS options)
  set(asked_${option} "${${option}}")
endforeach()

# Not by find_package, which FetchContent may have redirected to this folder.
include("${KOKKOSCTL_PACKAGE_DIR}/KokkosConfigVersion.cmake")
set(Kokkos_VERSION "${PACKAGE_VERSION}")
include("${KOKKOSCTL_PACKAGE_DIR}/KokkosConfig.cmake")

# The library is built already, so what the project sets cannot shape it. Off is only the default of
# most options, and those of a back end that is off do not matter.
set(passed_over "")
foreach(option IN LISTS options)
  string(REGEX MATCH "^Kokkos_ENABLE_(CUDA|HIP|SYCL|HPX)" backend ${option})
  if(backend AND NOT option STREQUAL backend AND NOT ${backend})
    continue()
  elseif(asked_${option} AND NOT ${option})
    list(APPEND passed_over ${option}=ON)
  elseif(option STREQUAL "Kokkos_ENABLE_COMPLEX_ALIGN" AND ${option} AND NOT asked_${option})
    list(APPEND passed_over ${option}=OFF)
  endif()
endforeach()
if(passed_over)
  list(JOIN passed_over ", " passed_over)
  message(WARNING "The project sets ${passed_over}, but the library was built otherwise. "
    "Choose the back end and the library's options in .kokkosctl.")
endif()

if(TARGET Kokkos::kokkos)
  get_target_property(Kokkos_INCLUDE_DIRS_RET Kokkos::kokkos INTERFACE_INCLUDE_DIRECTORIES)
endif()
get_directory_property(targets IMPORTED_TARGETS)
foreach(target IN LISTS targets)
  set_property(TARGET ${target} PROPERTY IMPORTED_GLOBAL TRUE)
  if(target MATCHES "^Kokkos::(kokkos.*)")
    add_library(${CMAKE_MATCH_1} ALIAS ${target})
  endif()
endforeach()

get_directory_property(variables VARIABLES)
list(FILTER variables INCLUDE REGEX "^Kokkos_")
list(FILTER variables EXCLUDE REGEX "^Kokkos_(SOURCE_|BINARY_)?DIR$")
foreach(variable IN LISTS variables)
  set(${variable} "${${variable}}" CACHE INTERNAL "")
  set(${variable} "${${variable}}" PARENT_SCOPE)
endforeach()
