# Prepares a GPU build: checks the toolkit, builds the launcher and compiles one file through it. Sets
# `launcher`, `route`, `gpu_targets` and `toolkit_version` for the installed package.
include(cmake/KokkosGpuRoute.cmake)

set(other_nvcc "and configure with -DKOKKOSCTL_GPU_COMPILER=/path/to/its/nvcc.")

function(kokkosctl_require_usable_nvcc)
  if(NOT toolkit_version)
    message(FATAL_ERROR "The CUDA back end needs nvcc, and ${KOKKOSCTL_GPU_COMPILER} is not that. "
      "Configure with -DKOKKOSCTL_GPU_COMPILER=/path/to/nvcc.")
  elseif(toolkit_version VERSION_LESS 12)
    message(FATAL_ERROR "CUDA ${toolkit_version} cannot compile C++20. Install CUDA 12 or newer "
      "${other_nvcc}")
  endif()
endfunction()

# Older ones lack the extension by which a kernel finds its local memory.
function(kokkosctl_require_usable_icpx)
  if(NOT toolkit_version OR toolkit_version VERSION_LESS 2025.1)
    message(FATAL_ERROR "The SYCL back end needs icpx of oneAPI 2025.1 or newer, and "
      "${KOKKOSCTL_GPU_COMPILER} is not that. Configure with -DKOKKOSCTL_GPU_COMPILER=/path/to/icpx.")
  endif()
endfunction()

# Why the toolkit cannot compile for the architecture `name`; empty if it can.
function(kokkosctl_gpu_obstacle result name)
  set(obstacle "")
  if(gpu_backend STREQUAL "CUDA")
    string(REGEX MATCH "^[0-9]+" major "${toolkit_version}")
    string(JSON first GET "${row_${name}}" cuda first)
    string(JSON last ERROR_VARIABLE still_supported GET "${row_${name}}" cuda last)
    if(toolkit_version VERSION_LESS first)
      set(obstacle "predates ${name}. Install CUDA ${first} or newer ${other_nvcc}")
    elseif(NOT still_supported AND major GREATER last)
      set(obstacle "has dropped ${name}. Install CUDA ${last} ${other_nvcc}")
    endif()
  elseif(gpus_are_detected) # it depends on the device libraries, so only the compiler can tell
    string(JSON target GET "${row_${name}}" target)
    get_property(flags TARGET Kokkos::gpu_runtime PROPERTY KOKKOSCTL_FLAGS)
    execute_process(COMMAND "${KOKKOSCTL_GPU_COMPILER}" ${flags} --offload-arch=${target}
      -fsyntax-only -x hip /dev/null RESULT_VARIABLE failed OUTPUT_QUIET ERROR_VARIABLE errors)
    if(failed)
      set(obstacle "cannot compile for ${name}. Install a ROCm that supports it.\n${errors}")
    endif()
  endif()
  set(${result} "${obstacle}" PARENT_SCOPE)
endfunction()

# Every GPU that was named must be supported. Of those that were detected, one is enough: the others
# are integrated GPUs or old cards that drive a display.
function(kokkosctl_keep_supported_gpus)
  set(supported "")
  set(problem "")
  foreach(name IN LISTS gpu_architectures)
    kokkosctl_gpu_obstacle(obstacle ${name})
    if(obstacle)
      set(problem "${gpu_backend} ${toolkit_version} ${obstacle}")
    else()
      list(APPEND supported ${name})
    endif()
  endforeach()
  if(problem AND NOT (gpus_are_detected AND supported))
    message(FATAL_ERROR "${problem}")
  elseif(problem)
    message(STATUS "Kokkos: one of this machine's GPUs is left out. ${problem}")
  endif()
  set(gpu_architectures "${supported}" PARENT_SCOPE)
endfunction()

# The launcher is built now and not as a target: every compile command needs it, and it runs on the
# build machine, whatever the project's flags and target system are.
function(kokkosctl_build_launcher program)
  file(GLOB files "${PROJECT_SOURCE_DIR}/launcher/*pp")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${files})
  set(outdated OFF)
  foreach(file IN LISTS files)
    if("${file}" IS_NEWER_THAN "${program}")
      set(outdated ON)
    endif()
  endforeach()
  if(NOT outdated)
    return()
  endif()
  set(main "${PROJECT_SOURCE_DIR}/launcher/main.cpp")
  separate_arguments(compiler UNIX_COMMAND "${CMAKE_CXX_COMPILER_ARG1}")
  list(PREPEND compiler "${CMAKE_CXX_COMPILER}")
  if(CMAKE_CROSSCOMPILING)
    set(compiler c++)
  endif()
  execute_process(COMMAND ${compiler} -std=c++20 "${main}" -o "${program}.new"
    COMMAND_ERROR_IS_FATAL ANY)
  file(RENAME "${program}.new" "${program}")
endfunction()

# Finds a host compiler that nvcc refuses, or missing device libraries, before the build does.
function(kokkosctl_try_route)
  get_property(command GLOBAL PROPERTY KOKKOSCTL_LAUNCHER)
  if("${command}" STREQUAL "${KOKKOSCTL_WORKING_ROUTE}")
    return()
  endif()
  set(source "${PROJECT_BINARY_DIR}/CMakeFiles/empty_kernel.cpp")
  file(WRITE "${source}" "void function();\n")
  separate_arguments(compiler_arguments UNIX_COMMAND "${CMAKE_CXX_COMPILER_ARG1} ${CMAKE_CXX_FLAGS}")
  execute_process(COMMAND ${command} "${CMAKE_CXX_COMPILER}" ${compiler_arguments}
    -DKOKKOSCTL_USE_GPU_COMPILER -o "${source}.o" -c "${source}"
    RESULT_VARIABLE failed OUTPUT_VARIABLE output ERROR_VARIABLE output)
  if(failed)
    string(REPLACE "\n" "\n  " output "  ${output}")
    message(FATAL_ERROR "${KOKKOSCTL_GPU_COMPILER} cannot compile for ${gpu_names} beside "
      "${CMAKE_CXX_COMPILER}:\n${output}\nChoose another GPU compiler with "
      "-DKOKKOSCTL_GPU_COMPILER=PATH, or another host compiler with -DCMAKE_CXX_COMPILER=PATH.")
  endif()
  set(KOKKOSCTL_WORKING_ROUTE "${command}" CACHE INTERNAL "")
endfunction()

kokkosctl_find_gpu_compiler(${gpu_backend} "")
kokkosctl_toolkit_version(toolkit_version ${gpu_backend})
if(gpu_backend STREQUAL "CUDA")
  kokkosctl_require_usable_nvcc()
elseif(gpu_backend STREQUAL "SYCL")
  kokkosctl_require_usable_icpx()
else()
  kokkosctl_import_gpu_runtime(HIP) # its flags are needed to try an architecture
endif()
kokkosctl_keep_supported_gpus()
kokkosctl_require_same_toolkit(${gpu_backend} "${toolkit_version}")
set(gpu_names "${gpu_architectures}")
if(NOT gpu_names)
  set(gpu_names "any device")
endif()
message(STATUS "Kokkos: ${gpu_backend} ${toolkit_version} compiles for ${gpu_names}")

set(gpu_targets "")
foreach(name IN LISTS gpu_architectures)
  string(JSON target GET "${row_${name}}" target)
  list(APPEND gpu_targets ${target})
endforeach()
list(REMOVE_DUPLICATES gpu_targets)
list(SORT gpu_targets COMPARE NATURAL)

set(launcher "${PROJECT_BINARY_DIR}/kokkos-launcher")
kokkosctl_import_gpu_runtime(${gpu_backend})
kokkosctl_build_launcher("${launcher}")
kokkosctl_route_gpu_code(${gpu_backend} "${launcher}" "${gpu_targets}")

# A user's -Werror reaches only the host compiler, so nvcc's own warnings stay warnings for them.
get_property(route GLOBAL PROPERTY KOKKOSCTL_ROUTE)
if(KOKKOSCTL_WERROR AND route MATCHES "^--nvcc")
  set_property(GLOBAL APPEND PROPERTY KOKKOSCTL_LAUNCHER --flag=--Werror=all-warnings)
endif()
kokkosctl_try_route()
