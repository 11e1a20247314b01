# The sources of the compile suite. kokkosctl times the build of each target FILE-VARIANT-objects,
# then links the program FILE-VARIANT and runs it: each checks its own answer.
cmake_minimum_required(VERSION 3.22)
project(kokkosctl_compile_times LANGUAGES CXX)

set(CMAKE_CXX_EXTENSIONS OFF)
find_package(Kokkos REQUIRED)

set(targets "")
foreach(file IN ITEMS minimal solver particles)
  foreach(variant IN ITEMS kokkos lean)
    set(program ${file}-${variant})
    add_library(${program}-objects OBJECT ${file}.cpp)
    target_compile_features(${program}-objects PRIVATE cxx_std_20)
    target_link_libraries(${program}-objects PUBLIC Kokkos::kokkos)
    add_executable(${program})
    target_link_libraries(${program} PRIVATE ${program}-objects)
    string(APPEND targets "${file} ${variant}\n")
  endforeach()
  target_compile_definitions(${file}-lean-objects PRIVATE KOKKOS_LEAN_HEADERS)
endforeach()
file(WRITE "${PROJECT_BINARY_DIR}/cases.txt" "${targets}")
