cmake_minimum_required(VERSION 3.22)
project(new_backend LANGUAGES CXX)

add_subdirectory("${COPY}/library" kokkos)
add_executable(program main.cpp)
target_link_libraries(program PRIVATE Kokkos::kokkos)
