cmake_minimum_required(VERSION 3.22)
project(my_project VERSION 0.1.0 LANGUAGES C CXX) # find_package(HDF5) and others need C

# A project that adds this one with add_subdirectory or FetchContent gets the library alone.
option(MY_PROJECT_BUILD_TESTS "Build the example and the tests" ${PROJECT_IS_TOP_LEVEL})

include(GNUInstallDirs)
if(NOT TARGET Kokkos::kokkos) # such a project may build Kokkos too
  find_package(Kokkos REQUIRED)
endif()

add_library(my_project src/quadrature.cpp)
add_library(my_project::my_project ALIAS my_project)
target_include_directories(my_project PUBLIC
  "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>"
  "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>")
target_compile_features(my_project PUBLIC cxx_std_20)
# Public, since the headers hold kernels: this is how a consumer's files reach the GPU compiler.
target_link_libraries(my_project PUBLIC Kokkos::kokkos)
# Private, since a consumer may count on the standard headers that Kokkos includes without it.
target_compile_definitions(my_project PRIVATE KOKKOS_LEAN_HEADERS)
set_target_properties(my_project PROPERTIES
  POSITION_INDEPENDENT_CODE ON # so that it can be linked into a shared library
  VERSION ${PROJECT_VERSION}
  SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})

include(cmake/Install.cmake)
if(MY_PROJECT_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)

  # `kokkosctl run` runs the one program that is not among the tests.
  add_executable(my_project_example example/main.cpp)
  target_link_libraries(my_project_example PRIVATE my_project::my_project)
endif()
