# Declares the options that belong to no back end, and finds the packages that options need.
# Sets `features`: the name of every Kokkos_ENABLE_* option that is not a back end, on or off.
set(features DEBUG DEBUG_BOUNDS_CHECK DEPRECATED_CODE_4 HWLOC ${backend_features})

string(COMPARE EQUAL "${CMAKE_BUILD_TYPE}" Debug is_debug_build)
option(Kokkos_ENABLE_DEBUG "Keep KOKKOS_ASSERT and other checks on" ${is_debug_build})
option(Kokkos_ENABLE_DEBUG_BOUNDS_CHECK "Check every index into a View" OFF)
option(Kokkos_ENABLE_DEPRECATED_CODE_4 "Keep the spellings of Kokkos 4" ON)
option(Kokkos_ENABLE_HWLOC "Let Kokkos::hwloc read the topology and pin threads" OFF)
option(Kokkos_ARCH_NATIVE "Optimise for the CPU that runs the build" OFF)
if(CMAKE_PROJECT_NAME MATCHES "^(Kokkos|kokkosctl)$")
  set(is_own_build ON)
else()
  set(is_own_build OFF)
endif()
option(KOKKOSCTL_BUILD_BINDINGS "The C interface, which other languages use" ${is_own_build})

if(Kokkos_ENABLE_OPENMP)
  find_package(OpenMP QUIET COMPONENTS CXX)
  if(NOT OpenMP_CXX_FOUND)
    message(FATAL_ERROR "${CMAKE_CXX_COMPILER} cannot build OpenMP programs. Install its OpenMP "
      "runtime (for Clang, the libomp-dev package), or configure with -DKokkos_ENABLE_OPENMP=OFF.")
  endif()
endif()

if(Kokkos_ENABLE_HWLOC)
  find_path(HWLOC_INCLUDE_DIR hwloc.h HINTS ${HWLOC_ROOT} ${Kokkos_HWLOC_DIR} PATH_SUFFIXES include)
  find_library(HWLOC_LIBRARY hwloc HINTS ${HWLOC_ROOT} ${Kokkos_HWLOC_DIR} PATH_SUFFIXES lib lib64)
  if(NOT HWLOC_INCLUDE_DIR OR NOT HWLOC_LIBRARY)
    message(FATAL_ERROR "Kokkos_ENABLE_HWLOC is on, but hwloc was not found. Install the "
      "libhwloc-dev package, set HWLOC_ROOT, or configure with -DKokkos_ENABLE_HWLOC=OFF.")
  endif()
endif()
