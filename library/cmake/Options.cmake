# Declares the Kokkos_ENABLE_* options and refuses combinations that cannot be built.
# Sets `backends` and `features` (every name, on or off) and `gpu_backend` (CUDA, HIP or empty).
set(backends SERIAL OPENMP THREADS CUDA HIP CHECKED)
set(features DEBUG DEBUG_BOUNDS_CHECK DEPRECATED_CODE_4 CUDA_LAMBDA CUDA_CONSTEXPR CUDA_UVM HWLOC)

string(COMPARE EQUAL "${CMAKE_BUILD_TYPE}" Debug is_debug_build)
option(Kokkos_ENABLE_SERIAL "The Serial back end, which is built in any case" ON)
option(Kokkos_ENABLE_OPENMP "The OpenMP back end" OFF)
option(Kokkos_ENABLE_THREADS "The Threads back end" OFF)
option(Kokkos_ENABLE_CUDA "The CUDA back end, for NVIDIA GPUs" OFF)
option(Kokkos_ENABLE_HIP "The HIP back end, for AMD GPUs" OFF)
option(Kokkos_ENABLE_CHECKED "The Checked back end, which finds GPU mistakes on a CPU" OFF)
option(Kokkos_ENABLE_DEBUG "Keep KOKKOS_ASSERT and other checks on" ${is_debug_build})
option(Kokkos_ENABLE_DEBUG_BOUNDS_CHECK "Check every index into a View" OFF)
option(Kokkos_ENABLE_DEPRECATED_CODE_4 "Keep the spellings of Kokkos 4" ON)
option(Kokkos_ENABLE_CUDA_UVM "Make CudaUVMSpace the default memory of the CUDA back end" OFF)
option(Kokkos_ENABLE_HWLOC "Let Kokkos::hwloc read the topology and pin threads" OFF)
option(Kokkos_ARCH_NATIVE "Optimise for the CPU that runs the build" OFF)

set(Kokkos_ENABLE_SERIAL ON)
set(Kokkos_ENABLE_CUDA_LAMBDA ${Kokkos_ENABLE_CUDA})
set(Kokkos_ENABLE_CUDA_CONSTEXPR ${Kokkos_ENABLE_CUDA})
if(NOT Kokkos_ENABLE_CUDA)
  set(Kokkos_ENABLE_CUDA_UVM OFF)
endif()

foreach(backend SYCL HPX OPENACC OPENMPTARGET)
  if(Kokkos_ENABLE_${backend})
    list(JOIN backends ", " known)
    message(FATAL_ERROR "This implementation of Kokkos has no ${backend} back end. It has "
      "${known}. Configure with -DKokkos_ENABLE_${backend}=OFF and enable one of those.")
  endif()
endforeach()

# Ignoring one of these would change what a program means.
foreach(feature CUDA_RELOCATABLE_DEVICE_CODE HIP_RELOCATABLE_DEVICE_CODE)
  string(REGEX MATCH "^[A-Z]+" backend ${feature})
  if(Kokkos_ENABLE_${feature} AND Kokkos_ENABLE_${backend})
    message(FATAL_ERROR "This implementation of Kokkos does not support Kokkos_ENABLE_${feature}. "
      "Configure with -DKokkos_ENABLE_${feature}=OFF.")
  endif()
endforeach()

function(kokkosctl_allow_one role)
  set(enabled "")
  foreach(backend IN LISTS ARGN)
    if(Kokkos_ENABLE_${backend})
      list(APPEND enabled ${backend})
    endif()
  endforeach()
  if(enabled MATCHES ";([A-Z]+)$")
    list(JOIN enabled " and " enabled)
    message(FATAL_ERROR "A build has one ${role} back end, but ${enabled} are enabled. "
      "Turn one off, for example with -DKokkos_ENABLE_${CMAKE_MATCH_1}=OFF.")
  endif()
endfunction()
kokkosctl_allow_one("parallel host" OPENMP THREADS)
kokkosctl_allow_one("device" CUDA HIP CHECKED)

if(Kokkos_ENABLE_CUDA)
  set(gpu_backend CUDA)
elseif(Kokkos_ENABLE_HIP)
  set(gpu_backend HIP)
else()
  set(gpu_backend "")
endif()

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
