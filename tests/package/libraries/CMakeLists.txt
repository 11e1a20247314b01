# A user's project of two shared libraries that hide their symbols, and a program that uses both.
cmake_minimum_required(VERSION 3.22)
project(libraries LANGUAGES CXX)

set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
find_package(Kokkos REQUIRED)

foreach(name producer consumer)
  add_library(${name} SHARED ${name}.cpp)
  target_link_libraries(${name} PUBLIC Kokkos::kokkos)
endforeach()

add_executable(program main.cpp)
target_link_libraries(program PRIVATE producer consumer)
