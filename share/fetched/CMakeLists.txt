# kokkosctl gives this folder to FetchContent in place of the Kokkos that a project would download.
# It offers the library from the store with the targets and variables of a Kokkos in the source tree.
cmake_minimum_required(VERSION 3.22)

# Not by find_package, which FetchContent may have redirected to this folder.
include("${KOKKOSCTL_PACKAGE_DIR}/KokkosConfigVersion.cmake")
set(Kokkos_VERSION "${PACKAGE_VERSION}")
include("${KOKKOSCTL_PACKAGE_DIR}/KokkosConfig.cmake")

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
