# A user's project for an old CMake, whose program gets Kokkos only through a static library.
cmake_minimum_required(VERSION 3.16)
project(private_link LANGUAGES CXX)
find_package(Kokkos REQUIRED)

add_library(solver STATIC ../sample/kernels.cpp)
target_link_libraries(solver PRIVATE Kokkos::kokkos)

add_executable(program ../sample/main.cpp)
target_link_libraries(program PRIVATE solver)
