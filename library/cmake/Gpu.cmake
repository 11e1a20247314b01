# Prepares a GPU build: checks the toolkit, builds the launcher and tries the whole route once. Sets
# `launcher`, `route`, `gpu_targets` and `cuda_version` for the installed package.
include(cmake/KokkosGpuRoute.cmake)

function(kokkosctl_check_cuda_version)
  execute_process(COMMAND "${KOKKOSCTL_GPU_COMPILER}" --version OUTPUT_VARIABLE banner ERROR_QUIET)
  if(NOT banner MATCHES "Cuda compilation tools, release (([0-9]+)\\.[0-9]+)")
    message(FATAL_ERROR "The CUDA back end needs nvcc, and ${KOKKOSCTL_GPU_COMPILER} is not that. "
      "Configure with -DKOKKOSCTL_GPU_COMPILER=/path/to/nvcc.")
  endif()
  set(version ${CMAKE_MATCH_1})
  set(cuda_version ${version} PARENT_SCOPE)
  set(major ${CMAKE_MATCH_2})
  set(advice "and configure with -DKOKKOSCTL_GPU_COMPILER=/path/to/its/nvcc.")
  if(major LESS 12)
    message(FATAL_ERROR "CUDA ${version} cannot compile C++20. Install CUDA 12 or newer ${advice}")
  endif()

  foreach(name IN LISTS gpu_architectures)
    string(JSON first GET "${row_${name}}" cuda first)
    string(JSON last ERROR_VARIABLE still_supported GET "${row_${name}}" cuda last)
    if(version VERSION_LESS first)
      message(FATAL_ERROR "CUDA ${version} predates ${name}. Install CUDA ${first} or newer ${advice}")
    elseif(NOT still_supported AND major GREATER last)
      message(FATAL_ERROR "CUDA ${version} has dropped ${name}. Install CUDA ${last} ${advice}")
    endif()
  endforeach()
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
  file(WRITE "${source}" "__attribute__((global)) void kernel();\n")
  separate_arguments(compiler_arguments UNIX_COMMAND "${CMAKE_CXX_COMPILER_ARG1}")
  execute_process(COMMAND ${command} "${CMAKE_CXX_COMPILER}" ${compiler_arguments}
    -DKOKKOSCTL_USE_GPU_COMPILER -o "${source}.o" -c "${source}"
    RESULT_VARIABLE failed OUTPUT_VARIABLE output ERROR_VARIABLE output)
  if(failed)
    string(REPLACE "\n" "\n  " output "  ${output}")
    message(FATAL_ERROR "${KOKKOSCTL_GPU_COMPILER} cannot compile for ${gpu_architectures} beside "
      "${CMAKE_CXX_COMPILER}:\n${output}\nChoose another GPU compiler with "
      "-DKOKKOSCTL_GPU_COMPILER=PATH, or another host compiler with -DCMAKE_CXX_COMPILER=PATH.")
  endif()
  set(KOKKOSCTL_WORKING_ROUTE "${command}" CACHE INTERNAL "")
endfunction()

kokkosctl_find_gpu_compiler(${gpu_backend} "")
if(gpu_backend STREQUAL "CUDA")
  kokkosctl_check_cuda_version()
endif()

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
