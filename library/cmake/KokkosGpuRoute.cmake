# Gives a project of plain .cpp files device code: chooses the GPU compiler's flags, and puts the
# launcher in front of the project's commands. The library's own build and the installed package both
# use it. `backend` is CUDA, HIP or SYCL, and `targets` lists GPUs by the vendor's names, oldest first.
include_guard(GLOBAL)
include("${CMAKE_CURRENT_LIST_DIR}/KokkosGpuToolkit.cmake")

# These set `compiler`, the launcher's option that names it, `flags` and `link_flags`.

macro(kokkosctl_describe_nvcc)
  set(compiler "--nvcc=${KOKKOSCTL_GPU_COMPILER}")
  list(TRANSFORM targets REPLACE "sm_(.+)" "-gencode=arch=compute_\\1,code=sm_\\1"
    OUTPUT_VARIABLE machine_code)
  # PTX lets later cards run the program. That of the newest architecture is enough.
  list(GET machine_code -1 ptx)
  string(REPLACE sm_ compute_ ptx ${ptx})
  set(flags -x cu -std=c++20 --extended-lambda --expt-relaxed-constexpr -Wno-deprecated-gpu-targets
    ${machine_code} ${ptx})
  if(Kokkos_ENABLE_DEBUG)
    list(APPEND flags -lineinfo)
  endif()
  if(Kokkos_ENABLE_CUDA_RELOCATABLE_DEVICE_CODE)
    list(APPEND flags -rdc=true)
    set(link_flags -dlink --cudadevrt=none -Xcompiler=-fPIC -Wno-deprecated-gpu-targets
      ${machine_code})
  endif()
endmacro()

macro(kokkosctl_describe_clang_cuda)
  set(compiler "--clang=${real_compiler}")
  get_property(cuda_root GLOBAL PROPERTY KOKKOSCTL_CUDA_ROOT)
  list(TRANSFORM targets PREPEND --offload-arch= OUTPUT_VARIABLE flags)
  list(PREPEND flags -x cuda -std=c++20 "--cuda-path=${cuda_root}" -Wno-unknown-cuda-version)
  list(APPEND flags -Wno-pass-failed) # CUB asks for more unrolling than Clang can do
  # From CUDA 13 on, CUB has a folder of its own, which only nvcc searches.
  get_property(cub_folder GLOBAL PROPERTY KOKKOSCTL_CUB_FOLDER)
  if(cub_folder)
    list(APPEND flags "-isystem${cub_folder}")
  endif()
endmacro()

macro(kokkosctl_describe_hip)
  set(compiler "--clang=${KOKKOSCTL_GPU_COMPILER}")
  get_property(common TARGET Kokkos::gpu_runtime PROPERTY KOKKOSCTL_FLAGS)
  list(TRANSFORM targets PREPEND --offload-arch= OUTPUT_VARIABLE machine_code)
  # The project's flags were written for its host compiler, which may be GCC.
  list(APPEND common ${machine_code} -Wno-unknown-warning-option -Wno-ignored-optimization-argument
    -Wno-pass-failed) # the engine's unrolling is a hint, which ROCm 5's Clang cannot always follow
  if(Kokkos_ENABLE_HIP_RELOCATABLE_DEVICE_CODE)
    list(APPEND common -fgpu-rdc)
    set(link_flags --hip-link ${common} -Wno-unused-command-line-argument)
    # Debian's Clang would take the lld on PATH, which may be too old to read its device code.
    execute_process(COMMAND "${KOKKOSCTL_GPU_COMPILER}" ${machine_code} -print-resource-dir
      OUTPUT_VARIABLE resources ERROR_QUIET OUTPUT_STRIP_TRAILING_WHITESPACE)
    get_filename_component(programs "${resources}/../../../bin" ABSOLUTE)
    if(resources AND EXISTS "${programs}/lld")
      list(APPEND link_flags "-B${programs}")
    endif()
  endif()
  set(flags -x hip -std=c++20 ${common})
endmacro()

# The device's driver compiles each kernel when it first runs, so the targets need no flag.
macro(kokkosctl_describe_sycl)
  set(compiler "--clang=${KOKKOSCTL_GPU_COMPILER}")
  get_property(common TARGET Kokkos::gpu_runtime PROPERTY KOKKOSCTL_FLAGS)
  # Unlike other compilers, icpx gives up IEEE arithmetic by default. A warning about that choice,
  # or about a flag that was written for GCC, must not stop a project that has -Werror.
  list(APPEND common -fsycl -fp-model=precise -fsycl-device-code-split=per_kernel
    -Wno-unknown-warning-option -Wno-ignored-optimization-argument -Wno-recommended-option
    -Wno-overriding-option -Wno-debug-disables-optimization)
  # As with nvcc, device code is optimised in any build: without that, lanes are not in lockstep on
  # a CPU device. The device pass finds fault with host code, which it half ignores, so warnings are
  # left to the host pass.
  set(flags -std=c++20 ${common} -Xarch_device -O2 -Xarch_device -w)
  # icpx itself writes such an array for a file that has no kernel. -Xclang outranks -Wpedantic.
  list(APPEND flags -Xclang -Wno-zero-length-array)
  separate_arguments(users_flags UNIX_COMMAND "${KOKKOSCTL_GPU_FLAGS}")
  set(link_flags ${common} -Wno-unused-command-line-argument ${users_flags})
endmacro()

# Whether the project's compiler is a Clang that is to compile CUDA itself. Each Clang works only
# with toolkits up to about its own age, so it is tried.
function(kokkosctl_clang_compiles_cuda result)
  set(${result} OFF PARENT_SCOPE)
  if(NOT CMAKE_CXX_COMPILER_ID STREQUAL "Clang" OR NOT real_compiler STREQUAL CMAKE_CXX_COMPILER
     OR Kokkos_ENABLE_CUDA_RELOCATABLE_DEVICE_CODE)
    return()
  endif()
  if(NOT DEFINED KOKKOSCTL_CLANG_CUDA)
    kokkosctl_describe_clang_cuda()
    set(source "${CMAKE_BINARY_DIR}/CMakeFiles/clang_cuda.cpp")
    file(WRITE "${source}" "__global__ void kernel() {}\n")
    execute_process(COMMAND "${real_compiler}" ${flags} -c "${source}" -o "${source}.o"
      RESULT_VARIABLE status OUTPUT_QUIET ERROR_QUIET)
    string(COMPARE EQUAL "${status}" 0 works)
    set(KOKKOSCTL_CLANG_CUDA ${works} CACHE BOOL "Compile CUDA with Clang, and not with nvcc")
    if(NOT works)
      message(STATUS "Kokkos: Clang ${CMAKE_CXX_COMPILER_VERSION} cannot use the CUDA toolkit in "
        "${cuda_root}, so nvcc compiles the device code")
    endif()
  endif()
  set(${result} ${KOKKOSCTL_CLANG_CUDA} PARENT_SCOPE)
endfunction()

# A folder can be added twice, and even to itself, as Idefix's is. CMake then lists it under one
# name, which leads to the first of them.
function(kokkosctl_prepend_launcher directory property)
  get_property(visited DIRECTORY "${directory}" PROPERTY KOKKOSCTL_HAS_${property})
  if(visited)
    return()
  endif()
  set_property(DIRECTORY "${directory}" PROPERTY KOKKOSCTL_HAS_${property} ON)
  get_property(launcher GLOBAL PROPERTY KOKKOSCTL_LAUNCHER)
  get_property(targets DIRECTORY "${directory}" PROPERTY BUILDSYSTEM_TARGETS)
  foreach(target IN LISTS targets)
    get_property(type TARGET ${target} PROPERTY TYPE)
    if(type MATCHES "^(EXECUTABLE|(STATIC|SHARED|MODULE|OBJECT)_LIBRARY)$")
      get_property(others TARGET ${target} PROPERTY ${property})
      set_property(TARGET ${target} PROPERTY ${property} ${launcher} ${others})
    endif()
  endforeach()
  get_property(children DIRECTORY "${directory}" PROPERTY SUBDIRECTORIES)
  foreach(child IN LISTS children)
    kokkosctl_prepend_launcher("${child}" ${property})
  endforeach()
endfunction()

# Routes every target of the project through `program`, once they all exist. Only commands that carry
# Kokkos's marker define are changed, so there is no need to work out which targets link Kokkos.
# The global property KOKKOSCTL_ROUTE keeps the launcher's options that do not depend on the project.
function(kokkosctl_route_gpu_code backend program targets)
  get_property(routed GLOBAL PROPERTY KOKKOSCTL_LAUNCHER SET)
  if(routed)
    return()
  endif()
  kokkosctl_real_compiler(real_compiler)
  set(link_flags "")
  if(backend STREQUAL "HIP")
    kokkosctl_describe_hip()
  elseif(backend STREQUAL "SYCL")
    kokkosctl_describe_sycl()
  else()
    kokkosctl_clang_compiles_cuda(use_clang)
    if(use_clang)
      kokkosctl_describe_clang_cuda()
    else()
      kokkosctl_describe_nvcc()
    endif()
  endif()
  list(TRANSFORM flags PREPEND --flag=)
  list(TRANSFORM link_flags PREPEND --link-flag=)
  set(route "${compiler}" ${flags} ${link_flags})
  set_property(GLOBAL PROPERTY KOKKOSCTL_ROUTE ${route})

  set(KOKKOSCTL_GPU_FLAGS "" CACHE STRING "More flags for the GPU compiler, such as -lineinfo")
  separate_arguments(flags UNIX_COMMAND "${KOKKOSCTL_GPU_FLAGS}")
  list(TRANSFORM flags PREPEND --flag=)
  list(APPEND route ${flags} "--host=${CMAKE_CXX_COMPILER}")
  if(NOT real_compiler STREQUAL CMAKE_CXX_COMPILER)
    list(APPEND route "--real=${real_compiler}")
  endif()
  set_property(GLOBAL PROPERTY KOKKOSCTL_LAUNCHER "${program}" ${route})

  cmake_language(DEFER DIRECTORY "${CMAKE_SOURCE_DIR}"
    CALL kokkosctl_prepend_launcher "${CMAKE_SOURCE_DIR}" CXX_COMPILER_LAUNCHER)
  if(link_flags)
    cmake_language(DEFER DIRECTORY "${CMAKE_SOURCE_DIR}"
      CALL kokkosctl_prepend_launcher "${CMAKE_SOURCE_DIR}" CXX_LINKER_LAUNCHER)
  endif()
endfunction()
