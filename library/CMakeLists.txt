# The library: its sources, and the usage requirements that Kokkos::kokkos passes on.
cmake_minimum_required(VERSION 3.22)

include(cmake/Version.cmake)
project(Kokkos VERSION ${KOKKOSCTL_API_VERSION} LANGUAGES CXX)

if(PROJECT_IS_TOP_LEVEL)
  include(cmake/ProjectDefaults.cmake)
endif()
include(GNUInstallDirs)
include(cmake/Tables.cmake)
include(cmake/Backends.cmake)
include(cmake/Options.cmake)
include(cmake/OtherOptions.cmake)
include(cmake/Architectures.cmake)
if(gpu_backend)
  include(cmake/Gpu.cmake)
endif()
include(cmake/Results.cmake)
include(cmake/BackendHeaders.cmake)
include(cmake/ForwardingHeaders.cmake)
include(cmake/KokkosFunctions.cmake)
include(cmake/Sources.cmake)

add_library(kokkoscore ${sources})
set_target_properties(kokkoscore PROPERTIES
  POSITION_INDEPENDENT_CODE ON
  CXX_VISIBILITY_PRESET default
  VERSION ${KOKKOSCTL_VERSION}
  SOVERSION ${KOKKOSCTL_ABI_VERSION}
  INSTALL_RPATH_USE_LINK_PATH ON)
target_compile_features(kokkoscore PUBLIC cxx_std_20)
set(headers "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>"
  "$<BUILD_INTERFACE:${PROJECT_BINARY_DIR}/include>" "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>")
target_include_directories(kokkoscore PUBLIC ${headers} PRIVATE src)
target_compile_options(kokkoscore
  PUBLIC "$<$<COMPILE_LANGUAGE:CXX>:${cpu_flags}>"
  PRIVATE "$<$<CONFIG:>:-O2>") # a parent project with no build type still gets fast copies
# Flags go with the libraries. As link options they would not reach a program through a static
# library that links Kokkos privately, in a project written for CMake 3.16.
target_link_libraries(kokkoscore PUBLIC ${CMAKE_DL_LIBS} -pthread)

if(Kokkos_ENABLE_OPENMP)
  target_compile_options(kokkoscore PUBLIC "$<$<COMPILE_LANGUAGE:CXX>:-fopenmp>")
  if(NOT gpu_backend MATCHES "HIP|SYCL") # where Kokkos::gpu_runtime brings the OpenMP runtime
    target_link_libraries(kokkoscore PUBLIC -fopenmp)
  endif()
endif()

if(Kokkos_ENABLE_HPX)
  target_link_libraries(kokkoscore PUBLIC HPX::hpx)
  set(Kokkos_TPLS ${Kokkos_TPLS} HPX CACHE INTERNAL "")
endif()

if(Kokkos_ENABLE_HWLOC)
  target_include_directories(kokkoscore SYSTEM PRIVATE "${HWLOC_INCLUDE_DIR}")
  target_link_libraries(kokkoscore PRIVATE "${HWLOC_LIBRARY}")
  set(Kokkos_TPLS ${Kokkos_TPLS} HWLOC CACHE INTERNAL "")
endif()

if(gpu_backend)
  # The launcher sends a file to the GPU compiler when it sees this define.
  set(marker KOKKOSCTL_USE_GPU_COMPILER)
  target_compile_definitions(kokkoscore INTERFACE ${marker})
  set(device_sources ${sources})
  list(FILTER device_sources INCLUDE REGEX "\\.device\\.cpp$|/backends/.*\\.sycl\\.cpp$")
  set_property(SOURCE ${device_sources} APPEND PROPERTY COMPILE_DEFINITIONS ${marker})
  target_link_libraries(kokkoscore PUBLIC Kokkos::gpu_runtime)
endif()

if(Kokkos_ENABLE_CHECKED_TRACING)
  include(cmake/Tracing.cmake)
endif()
include(cmake/Unity.cmake)

add_library(Kokkos::kokkoscore ALIAS kokkoscore)
set(umbrella_targets kokkos kokkoscontainers kokkosalgorithms kokkossimd)
foreach(target IN LISTS umbrella_targets)
  add_library(${target} INTERFACE)
  add_library(Kokkos::${target} ALIAS ${target})
  target_link_libraries(${target} INTERFACE kokkoscore)
  target_include_directories(${target} INTERFACE ${headers}) # projects read this property
endforeach()

kokkosctl_offer_precompiled_header(kokkos)
include(cmake/Install.cmake)
include(cmake/Makefiles.cmake)
if(KOKKOSCTL_BUILD_BINDINGS)
  add_subdirectory(bindings)
endif()
