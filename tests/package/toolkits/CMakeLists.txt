# Checks its toolkit as the installed package does, with no need for a GPU build of the library.
cmake_minimum_required(VERSION 3.22)
project(toolkits LANGUAGES NONE)

include("${LIBRARY}/cmake/KokkosGpuToolkit.cmake")
if(KOKKOSCTL_GPU_COMPILER MATCHES "hipcc$")
  kokkosctl_require_same_toolkit(HIP ${BUILT})
  set(hip_VERSION ${FOUND_LATER}) # as find_package(hip) would
else()
  kokkosctl_require_same_toolkit(CUDA ${BUILT})
  set(CUDAToolkit_VERSION ${FOUND_LATER}) # as find_package(CUDAToolkit) would
endif()
