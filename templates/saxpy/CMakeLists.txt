cmake_minimum_required(VERSION 3.22)
project(my_project LANGUAGES C CXX) # find_package(HDF5) and others need C

find_package(Kokkos REQUIRED)

# The kernels, which the program and its test share.
add_library(my_project_kernels STATIC src/saxpy.cpp)
target_include_directories(my_project_kernels PUBLIC src)
target_compile_features(my_project_kernels PUBLIC cxx_std_20)
target_link_libraries(my_project_kernels PUBLIC Kokkos::kokkos)
# Each file here includes the standard headers that it uses, so Kokkos need not: it compiles faster.
target_compile_definitions(my_project_kernels PUBLIC KOKKOS_LEAN_HEADERS)

# `kokkosctl run` runs the program that is named like the project.
add_executable(my_project src/main.cpp)
target_link_libraries(my_project PRIVATE my_project_kernels)

enable_testing()
add_executable(my_project_test tests/saxpy_test.cpp)
target_link_libraries(my_project_test PRIVATE my_project_kernels)
add_test(NAME saxpy COMMAND my_project_test)
