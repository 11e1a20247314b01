# For `kokkosctl doctor`. HPX's package also checks that the compiler suits it.
cmake_minimum_required(VERSION 3.22)
project(trial LANGUAGES CXX)

find_package(HPX 1.9 REQUIRED)
add_executable(trial main.cpp)
target_compile_features(trial PRIVATE cxx_std_20)
target_link_libraries(trial PRIVATE HPX::hpx)
