# Lays out a stand-in for ROCm in the build folder, and makes its hipcc the GPU compiler. The library
# then builds its HIP back end as for any ROCm, and the result runs on an NVIDIA GPU.
include("${PROJECT_SOURCE_DIR}/library/cmake/KokkosGpuToolkit.cmake")

find_program(HIP_ON_CUDA_NVCC nvcc PATHS /usr/local/cuda/bin REQUIRED)
set(HIP_ON_CUDA_TARGET sm_90 CACHE STRING "The NVIDIA GPU that stands in for AMD's")

function(lay_out_rocm_stand_in rocm)
  set(KOKKOSCTL_GPU_COMPILER "${HIP_ON_CUDA_NVCC}")
  kokkosctl_toolkit_roots(roots CUDA)
  find_path(cuda_headers cuda_runtime.h HINTS ${roots} PATH_SUFFIXES include NO_CACHE REQUIRED)
  find_library(cudart cudart HINTS ${roots} PATH_SUFFIXES lib64 lib NO_CACHE REQUIRED)

  set(source "${CMAKE_CURRENT_FUNCTION_LIST_DIR}")
  file(MAKE_DIRECTORY "${rocm}/include" "${rocm}/lib")
  file(CREATE_LINK "${source}/include/hip" "${rocm}/include/hip" SYMBOLIC)
  file(CREATE_LINK "${source}/include/rocprim" "${rocm}/include/rocprim" SYMBOLIC)
  file(CREATE_LINK "${cuda_headers}" "${rocm}/include/nvidia" SYMBOLIC)

  # Programs are linked to CUDA's runtime under HIP's name, and load it under its own.
  file(CREATE_LINK "${cudart}" "${rocm}/lib/libamdhip64.so" SYMBOLIC)
  file(GLOB versions "${cudart}.*")
  foreach(version IN LISTS versions)
    get_filename_component(name "${version}" NAME)
    file(CREATE_LINK "${version}" "${rocm}/lib/${name}" SYMBOLIC)
  endforeach()

  configure_file("${source}/hipcc.in" "${rocm}/bin/hipcc" @ONLY)
endfunction()

lay_out_rocm_stand_in("${PROJECT_BINARY_DIR}/rocm")
set(KOKKOSCTL_GPU_COMPILER "${PROJECT_BINARY_DIR}/rocm/bin/hipcc" CACHE FILEPATH "" FORCE)
