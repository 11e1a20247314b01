# Declares the options that belong to no back end, and finds the packages that options need.
# Sets `features`: the name of every Kokkos_ENABLE_* option that is not a back end, on or off.
set(features COMPLEX_ALIGN DEBUG DEBUG_BOUNDS_CHECK DEPRECATED_CODE_4 DEPRECATED_CODE_5 HWLOC
  IMPL_MDSPAN TASKDAG ${backend_features})

string(COMPARE EQUAL "${CMAKE_BUILD_TYPE}" Debug is_debug_build)
option(Kokkos_ENABLE_COMPLEX_ALIGN "Align Kokkos::complex to its size, unlike std::complex" ON)
option(Kokkos_ENABLE_DEBUG "Keep KOKKOS_ASSERT and other checks on" ${is_debug_build})
option(Kokkos_ENABLE_DEBUG_BOUNDS_CHECK "Check every index into a View" OFF)
option(Kokkos_ENABLE_DEPRECATED_CODE_4 "Keep the spellings of Kokkos 4" ON)
option(Kokkos_ENABLE_DEPRECATED_CODE_5 "Keep the spellings that Kokkos 5 deprecates" ON)
option(Kokkos_ENABLE_HWLOC "Let Kokkos::hwloc read the topology and pin threads" OFF)
option(Kokkos_ENABLE_TASKDAG "Make Kokkos_Core.hpp bring the task scheduler, as in Kokkos 4" OFF)
option(Kokkos_ARCH_NATIVE "Optimise for the CPU that runs the build" OFF)
if(CMAKE_PROJECT_NAME MATCHES "^(Kokkos|kokkosctl)$")
  set(is_own_build ON)
else()
  set(is_own_build OFF)
endif()
option(KOKKOSCTL_BUILD_BINDINGS "The C interface, which other languages use" ${is_own_build})

# Projects ask for one or the other kind of View, to get mdspan or a layout of their own. Ours has
# both. The second defines no macro, which would send programs to internals that we lack.
set(Kokkos_ENABLE_IMPL_MDSPAN ON)
set(Kokkos_ENABLE_IMPL_MDSPAN ON CACHE INTERNAL "")
set(Kokkos_ENABLE_IMPL_VIEW_LEGACY ON CACHE INTERNAL "")

if(Kokkos_ENABLE_OPENMP)
  find_package(OpenMP QUIET COMPONENTS CXX)
  if(NOT OpenMP_CXX_FOUND)
    message(FATAL_ERROR "${CMAKE_CXX_COMPILER} cannot build OpenMP programs. Install its OpenMP "
      "runtime (for Clang, the libomp-dev package), or configure with -DKokkos_ENABLE_OPENMP=OFF.")
  endif()
endif()

if(Kokkos_ENABLE_HPX)
  if(Kokkos_ENABLE_CHECKED)
    message(FATAL_ERROR "Checked follows system threads, and HPX moves its tasks between them. "
      "Configure with -DKokkos_ENABLE_HPX=OFF, or with -DKokkos_ENABLE_CHECKED=OFF.")
  endif()
  find_package(HPX 1.9 QUIET)
  if(NOT HPX_FOUND)
    message(FATAL_ERROR "Kokkos_ENABLE_HPX is on, but HPX 1.9 or newer was not found. Set HPX_ROOT "
      "to its prefix, or configure with -DKokkos_ENABLE_HPX=OFF. ${HPX_NOT_FOUND_MESSAGE}")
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
