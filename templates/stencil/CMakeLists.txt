cmake_minimum_required(VERSION 3.22)
project(my_project LANGUAGES C CXX) # find_package(HDF5) and others need C

find_package(Kokkos REQUIRED)

# The solver, which the program and its tests share.
add_library(my_project_solver STATIC src/heat.cpp)
target_include_directories(my_project_solver PUBLIC src)
target_compile_features(my_project_solver PUBLIC cxx_std_20)
target_link_libraries(my_project_solver PUBLIC Kokkos::kokkos)
# Each file here includes the standard headers that it uses, so Kokkos need not: it compiles faster.
target_compile_definitions(my_project_solver PUBLIC KOKKOS_LEAN_HEADERS)

# `kokkosctl run` runs the program that is named like the project.
add_executable(my_project src/main.cpp)
target_link_libraries(my_project PRIVATE my_project_solver)

enable_testing()
add_executable(my_project_test tests/heat_test.cpp)
target_link_libraries(my_project_test PRIVATE my_project_solver)
add_test(NAME heat COMMAND my_project_test)
add_test(NAME convergence COMMAND my_project 64)
