# A user's project that adds its own folder to itself. Its program is to get the launcher once.
if(added_again)
  return()
endif()
cmake_minimum_required(VERSION 3.22)
project(folder_twice LANGUAGES CXX)
find_package(Kokkos REQUIRED)

add_executable(program ../sample/main.cpp ../sample/kernels.cpp)
target_link_libraries(program PRIVATE Kokkos::kokkos)

set(added_again ON)
add_subdirectory(. again)

function(count_launchers)
  get_target_property(launchers program CXX_COMPILER_LAUNCHER)
  list(FILTER launchers INCLUDE REGEX "kokkos-launcher$")
  list(LENGTH launchers count)
  message(STATUS "Launchers: ${count}.")
endfunction()
cmake_language(DEFER CALL count_launchers)
