cmake_minimum_required(VERSION 3.22)
project(ranks LANGUAGES CXX)

find_package(Kokkos REQUIRED)
set(MPI_CXX_SKIP_MPICXX ON)
find_package(MPI REQUIRED COMPONENTS CXX)

add_executable(ranks main.cpp)
target_link_libraries(ranks PRIVATE Kokkos::kokkos MPI::MPI_CXX)
