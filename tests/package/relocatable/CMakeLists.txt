# A user's project whose kernels call a function and virtual functions that another file defines.
cmake_minimum_required(VERSION 3.22)
project(relocatable LANGUAGES CXX)

set(Kokkos_ENABLE_CUDA_RELOCATABLE_DEVICE_CODE ON)
set(Kokkos_ENABLE_HIP_RELOCATABLE_DEVICE_CODE ON)
add_subdirectory("${KOKKOS_TREE}" kokkos)

add_library(shapes STATIC shapes.cpp)
target_link_libraries(shapes PUBLIC Kokkos::kokkos)

add_executable(program main.cpp)
target_link_libraries(program PRIVATE shapes)
