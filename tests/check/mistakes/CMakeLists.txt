# A project with one test for each mistake, and one for its corrected twin. See cases.hpp.
cmake_minimum_required(VERSION 3.22)
project(mistakes CXX)
find_package(Kokkos REQUIRED)
find_package(MPI COMPONENTS CXX)

set(sources fences.cpp races.cpp sides.cpp teams.cpp values.cpp)
if(MPI_FOUND)
  list(APPEND sources ranks.cpp)
endif()

add_library(no_hooks STATIC no_hooks.cpp) # it does not link Kokkos
add_executable(mistakes main.cpp ${sources})
target_link_libraries(mistakes PRIVATE Kokkos::kokkos no_hooks $<TARGET_NAME_IF_EXISTS:MPI::MPI_CXX>)

enable_testing()
foreach(source IN LISTS sources)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${source})
  file(STRINGS ${source} lines REGEX "^(MISTAKE|NO_MISTAKE)\\(")
  foreach(line IN LISTS lines)
    string(REGEX MATCH "^([A-Z_]+)\\(([a-z_]+)" matched "${line}")
    add_test(NAME right.${CMAKE_MATCH_2} COMMAND mistakes ${CMAKE_MATCH_2})
    if(CMAKE_MATCH_1 STREQUAL "MISTAKE")
      add_test(NAME wrong.${CMAKE_MATCH_2} COMMAND mistakes ${CMAKE_MATCH_2} wrong)
    endif()
  endforeach()
endforeach()
