# Finds the GPU compiler and its runtime. The library's own build and the installed package both use
# it. `backend` is CUDA, HIP or SYCL throughout.
include_guard(GLOBAL)

# The project's C++ compiler or, if that is a wrapper for GPU builds, the host compiler behind it.
function(kokkosctl_real_compiler result)
  if(NOT CMAKE_CXX_COMPILER MATCHES "(nvcc_wrapper|kokkos-c\\+\\+)$")
    set(${result} "${CMAKE_CXX_COMPILER}" PARENT_SCOPE)
    return()
  endif()
  set(choices $ENV{NVCC_WRAPPER_DEFAULT_COMPILER} ${Kokkos_CXX_COMPILER} g++)
  find_program(kokkosctl_behind_wrapper NAMES ${choices} NO_CACHE REQUIRED)
  set(${result} "${kokkosctl_behind_wrapper}" PARENT_SCOPE)
endfunction()

# Sets KOKKOSCTL_GPU_COMPILER, unless the user has. `preferred` is taken if it exists.
function(kokkosctl_find_gpu_compiler backend preferred)
  if(backend STREQUAL "CUDA")
    set(name nvcc)
    set(toolkit "the CUDA toolkit")
    set(chosen ${CUDAToolkit_ROOT} ${Kokkos_CUDA_DIR} ENV CUDAToolkit_ROOT ENV CUDA_ROOT)
    set(usual ENV CUDA_HOME ENV CUDA_PATH /usr/local/cuda /opt/cuda)
  elseif(backend STREQUAL "SYCL")
    set(name icpx)
    set(toolkit "Intel's oneAPI DPC++/C++ compiler")
    set(chosen ENV CMPLR_ROOT)
    set(usual /opt/intel/oneapi/compiler/latest)
    if(CMAKE_CXX_COMPILER_ID STREQUAL "IntelLLVM" AND CMAKE_CXX_COMPILER MATCHES "/icpx$")
      set(preferred "${CMAKE_CXX_COMPILER}")
    endif()
  else()
    set(name hipcc)
    set(toolkit "ROCm (the hipcc package on Debian and Ubuntu)")
    set(chosen ${ROCM_PATH} ENV ROCM_PATH)
    set(usual ENV HIP_PATH /opt/rocm)
  endif()

  if(KOKKOSCTL_GPU_COMPILER)
    find_program(kokkosctl_compiler "${KOKKOSCTL_GPU_COMPILER}" NO_CACHE)
    set(problem "KOKKOSCTL_GPU_COMPILER is ${KOKKOSCTL_GPU_COMPILER}, which is not a program")
  elseif(EXISTS "${preferred}")
    set(kokkosctl_compiler "${preferred}")
  else()
    find_program(kokkosctl_compiler ${name} HINTS ${chosen} PATHS ${usual} PATH_SUFFIXES bin NO_CACHE)
    set(problem "${name} is not on PATH or in the usual places")
  endif()
  if(NOT kokkosctl_compiler)
    message(FATAL_ERROR "Kokkos's ${backend} back end needs ${name}, but ${problem}. Install "
      "${toolkit}, or configure with -DKOKKOSCTL_GPU_COMPILER=/path/to/${name}.")
  endif()
  set(KOKKOSCTL_GPU_COMPILER "${kokkosctl_compiler}" CACHE FILEPATH "nvcc, hipcc, clang++ or icpx" FORCE)
  set(KOKKOSCTL_GPU_COMPILER "${kokkosctl_compiler}" PARENT_SCOPE)
endfunction()

# The version of the GPU compiler's toolkit, such as 13.0. Empty if the compiler does not say.
function(kokkosctl_toolkit_version result backend)
  execute_process(COMMAND "${KOKKOSCTL_GPU_COMPILER}" --version OUTPUT_VARIABLE text ERROR_QUIET)
  set(pattern "Cuda compilation tools, release ([0-9]+)\\.([0-9]+)")
  if(backend STREQUAL "SYCL")
    set(pattern "DPC\\+\\+/C\\+\\+ Compiler ([0-9]+)\\.([0-9]+)")
  elseif(backend STREQUAL "HIP")
    set(pattern "HIP version: ([0-9]+)\\.([0-9]+)")
    kokkosctl_toolkit_roots(roots HIP) # ROCm's clang++ gives only Clang's version
    find_file(kokkosctl_hip_version include/hip/hip_version.h PATHS ${roots} NO_DEFAULT_PATH NO_CACHE)
    if(NOT text MATCHES "${pattern}" AND kokkosctl_hip_version)
      file(READ "${kokkosctl_hip_version}" text)
      set(pattern "HIP_VERSION_MAJOR ([0-9]+).*define HIP_VERSION_MINOR ([0-9]+)")
    endif()
  endif()
  set(${result} "" PARENT_SCOPE)
  if(text MATCHES "${pattern}")
    set(${result} "${CMAKE_MATCH_1}.${CMAKE_MATCH_2}" PARENT_SCOPE)
  endif()
endfunction()

# Stops if `version`, which `user` of the toolkit has, is of another major version than `built`.
function(kokkosctl_compare_toolkits backend built version user variable)
  string(REGEX MATCH "^[0-9]+" built_major "${built}")
  string(REGEX MATCH "^[0-9]+" major "${version}")
  if(major AND built_major AND NOT major EQUAL built_major)
    message(FATAL_ERROR "Kokkos is built with ${backend} ${built}, but ${user} is of ${backend} "
      "${version}. One program cannot hold both. Point ${variable} at ${backend} ${built_major}, "
      "or build Kokkos with ${backend} ${major}.")
  endif()
endfunction()

function(kokkosctl_compare_project_toolkits backend built)
  if(backend STREQUAL "CUDA")
    kokkosctl_compare_toolkits(CUDA "${built}" "${CMAKE_CUDA_COMPILER_TOOLKIT_VERSION}"
      "the project's CUDA compiler" CMAKE_CUDA_COMPILER)
    kokkosctl_compare_toolkits(CUDA "${built}" "${CUDAToolkit_VERSION}"
      "the CUDAToolkit that the project found" CUDAToolkit_ROOT)
  elseif(backend STREQUAL "HIP")
    kokkosctl_compare_toolkits(HIP "${built}" "${hip_VERSION}"
      "the hip package that the project found" hip_ROOT)
  endif()
endfunction()

# The runtime's structs and symbols change with its major version. The project may find its own
# toolkit after Kokkos, so that is compared when this folder and the top one end.
function(kokkosctl_require_same_toolkit backend built)
  kokkosctl_toolkit_version(version ${backend})
  kokkosctl_compare_toolkits(${backend} "${built}" "${version}" "${KOKKOSCTL_GPU_COMPILER}"
    KOKKOSCTL_GPU_COMPILER)
  foreach(folder "${CMAKE_CURRENT_SOURCE_DIR}" "${CMAKE_SOURCE_DIR}")
    cmake_language(EVAL CODE "cmake_language(DEFER DIRECTORY [==[${folder}]==]
      CALL kokkosctl_compare_project_toolkits ${backend} \"${built}\")")
  endforeach()
endfunction()

# The folders that may hold the GPU compiler's headers and libraries, best first.
function(kokkosctl_toolkit_roots result backend)
  set(roots "")
  if(backend STREQUAL "CUDA")
    # nvcc may be a script that runs the real one, so ask it.
    kokkosctl_real_compiler(host)
    execute_process(COMMAND "${KOKKOSCTL_GPU_COMPILER}" -ccbin "${host}" --dryrun
      -x cu -E /dev/null ERROR_VARIABLE steps OUTPUT_QUIET)
    if(steps MATCHES "INCLUDES=\"-I([^\"]+)/include\"")
      list(APPEND roots "${CMAKE_MATCH_1}")
    endif()
    if(steps MATCHES "_HERE_=([^\n]+)/bin\n")
      set_property(GLOBAL PROPERTY KOKKOSCTL_CUDA_ROOT "${CMAKE_MATCH_1}")
    endif()
    if(steps MATCHES "SYSTEM_INCLUDES=\"-isystem\" \"([^\"]+)\"")
      set_property(GLOBAL PROPERTY KOKKOSCTL_CUB_FOLDER "${CMAKE_MATCH_1}")
    endif()
  endif()
  file(REAL_PATH "${KOKKOSCTL_GPU_COMPILER}" compiler)
  foreach(up .. ../.. ../../..) # ROCm keeps clang++ in llvm/bin or lib/llvm/bin
    get_filename_component(root "${compiler}/../${up}" ABSOLUTE)
    list(APPEND roots "${root}")
  endforeach()
  set(${result} "${roots}" PARENT_SCOPE)
endfunction()

# Clang's OpenMP code calls LLVM's libomp, which also serves code compiled by GCC. So a HIP or
# SYCL program links that one runtime, which Intel calls libiomp5. Returns what the GPU compiler
# needs to find omp.h.
function(kokkosctl_link_llvm_openmp flags_result roots)
  file(GLOB folders /usr/lib/llvm-*)
  list(SORT folders COMPARE NATURAL ORDER DESCENDING)
  list(TRANSFORM roots APPEND /llvm OUTPUT_VARIABLE rocm_folders)
  foreach(folder IN LISTS rocm_folders roots folders)
    file(GLOB header "${folder}/lib/clang/*/include/omp.h" "${folder}/include/omp.h"
      "${folder}/opt/compiler/include/omp.h")
    file(GLOB library "${folder}/lib/libomp.so" "${folder}/lib64/libomp.so"
      "${folder}/lib/libiomp5.so")
    if(header AND library)
      list(GET header 0 header)
      list(GET library 0 library)
      get_filename_component(include_dir "${header}" DIRECTORY)
      target_link_libraries(Kokkos::gpu_runtime INTERFACE "${library}")
      set(${flags_result} "-idirafter${include_dir}" PARENT_SCOPE)
      return()
    endif()
  endforeach()
  message(FATAL_ERROR "Beside this GPU compiler, OpenMP needs LLVM's runtime, and there is no libomp.so "
    "with an omp.h near ${KOKKOSCTL_GPU_COMPILER}. Install it (libomp-dev on Debian and Ubuntu, "
    "openmp-extras-dev in ROCm), or build Kokkos with -DKokkos_ENABLE_OPENMP=OFF.")
endfunction()

# Creates Kokkos::gpu_runtime: the vendor's headers and its shared runtime. Its property
# KOKKOSCTL_FLAGS holds what the GPU compiler needs to find its own parts.
function(kokkosctl_import_gpu_runtime backend)
  if(TARGET Kokkos::gpu_runtime)
    return()
  endif()
  if(backend STREQUAL "CUDA")
    set(header cuda_runtime.h)
    set(library cudart)
  elseif(backend STREQUAL "SYCL")
    set(header sycl/sycl.hpp)
    set(library sycl)
  else()
    set(header hip/hip_runtime_api.h)
    set(library amdhip64)
  endif()
  kokkosctl_toolkit_roots(roots ${backend})

  # The compiler's own toolkit comes before any other on CMAKE_PREFIX_PATH.
  foreach(scope NO_DEFAULT_PATH "")
    find_path(kokkosctl_headers ${header} HINTS ${roots} PATH_SUFFIXES include NO_CACHE ${scope})
    find_library(kokkosctl_runtime ${library} HINTS ${roots} PATH_SUFFIXES lib64 lib NO_CACHE ${scope})
  endforeach()
  if(NOT kokkosctl_headers OR NOT kokkosctl_runtime)
    message(FATAL_ERROR "The toolkit of ${KOKKOSCTL_GPU_COMPILER} lacks ${header} or "
      "lib${library}.so. Install its runtime development package, or add the folder that has them "
      "to CMAKE_PREFIX_PATH.")
  endif()

  add_library(Kokkos::gpu_runtime INTERFACE IMPORTED GLOBAL)
  if(NOT backend STREQUAL "SYCL") # whose headers only icpx reads, and knows where they are
    target_include_directories(Kokkos::gpu_runtime INTERFACE "${kokkosctl_headers}")
  endif()
  target_link_libraries(Kokkos::gpu_runtime INTERFACE "${kokkosctl_runtime}")
  if(backend STREQUAL "CUDA")
    return()
  endif()

  if(backend STREQUAL "HIP")
    target_compile_definitions(Kokkos::gpu_runtime INTERFACE __HIP_PLATFORM_AMD__)
  endif()
  set(flags "")
  if(Kokkos_ENABLE_OPENMP)
    kokkosctl_link_llvm_openmp(flags "${roots}")
  endif()
  if(backend STREQUAL "HIP" AND NOT KOKKOSCTL_GPU_COMPILER MATCHES "hipcc[^/]*$") # hipcc adds these itself
    get_filename_component(rocm "${kokkosctl_headers}" DIRECTORY)
    get_filename_component(library_dir "${kokkosctl_runtime}" DIRECTORY)
    list(APPEND flags "--rocm-path=${rocm}")
    if(EXISTS "${library_dir}/amdgcn/bitcode") # Debian's place, where Clang does not look
      list(APPEND flags "--rocm-device-lib-path=${library_dir}/amdgcn/bitcode")
    endif()
  endif()
  set_property(TARGET Kokkos::gpu_runtime PROPERTY KOKKOSCTL_FLAGS "${flags}")
endfunction()
