cmake_minimum_required(VERSION 3.22)
project(my_project LANGUAGES C CXX) # find_package(HDF5) and others need C

find_package(Kokkos REQUIRED COMPONENTS bindings)
find_program(julia julia NO_CACHE)
if(NOT julia)
  message(FATAL_ERROR "This project needs Julia 1.12 or newer. Put julia on the PATH.")
endif()

# The kernels. Through Kokkos::bindings, they and Julia share one Kokkos.
add_library(my_project_kernels SHARED src/kernels.cpp)
target_compile_features(my_project_kernels PRIVATE cxx_std_20)
target_link_libraries(my_project_kernels PRIVATE Kokkos::bindings)
# Each file here includes the standard headers that it uses, so Kokkos need not: it compiles faster.
target_compile_definitions(my_project_kernels PRIVATE KOKKOS_LEAN_HEADERS)

# `julia --load setup.jl` finds this build's kernels, and the KokkosViews package of its Kokkos.
set(setup "${PROJECT_BINARY_DIR}/setup.jl")
file(GENERATE OUTPUT "${setup}" CONTENT
"pushfirst!(LOAD_PATH, raw\"${Kokkos_JULIA_DIR}\")
ENV[\"KOKKOS_C_LIBRARY\"] = raw\"$<TARGET_FILE:my_project_kernels>\"
")

# `kokkosctl run` runs the script that is named like the project.
file(GENERATE OUTPUT "${PROJECT_BINARY_DIR}/my_project" CONTENT
"#!/usr/bin/env julia
include(raw\"${setup}\")
include(raw\"${PROJECT_SOURCE_DIR}/julia/main.jl\")
" FILE_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)

enable_testing()
add_test(NAME heat
  COMMAND "${julia}" --startup-file=no --load "${setup}" "${PROJECT_SOURCE_DIR}/tests/runtests.jl")
