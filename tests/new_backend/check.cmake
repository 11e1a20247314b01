# cmake -DROOT=DIR -DWORK=DIR -DCXX=COMPILER -P check.cmake
# Adds a back end to a copy of the project, by its own two files and one row of the table, and runs
# a program on it.
cmake_minimum_required(VERSION 3.22)

set(copy "${WORK}/project")
file(REMOVE_RECURSE "${WORK}")
file(COPY "${ROOT}/library" "${ROOT}/share" DESTINATION "${copy}")

file(COPY_FILE "${CMAKE_CURRENT_LIST_DIR}/files/spawn.hpp"
  "${copy}/library/include/kokkos/backends/spawn.hpp")
file(COPY_FILE "${CMAKE_CURRENT_LIST_DIR}/files/workers.spawn.cpp.in"
  "${copy}/library/src/backends/workers.spawn.cpp")

file(READ "${copy}/share/backends.json" table)
string(JSON rows LENGTH "${table}" backends)
string(JSON table SET "${table}" backends ${rows}
  [[{"name": "spawn", "class": "Spawn", "kind": "host", "help": "New threads for each kernel"}]])
file(WRITE "${copy}/share/backends.json" "${table}")

execute_process(COMMAND_ERROR_IS_FATAL ANY
  COMMAND "${CMAKE_COMMAND}" -S "${CMAKE_CURRENT_LIST_DIR}/program" -B "${WORK}/build"
    "-DCOPY=${copy}" "-DCMAKE_CXX_COMPILER=${CXX}" -DKokkos_ENABLE_SPAWN=ON
    -DCMAKE_BUILD_TYPE=Debug -DCMAKE_CXX_FLAGS_DEBUG=-O0)
execute_process(COMMAND_ERROR_IS_FATAL ANY COMMAND "${CMAKE_COMMAND}" --build "${WORK}/build")
execute_process(COMMAND_ERROR_IS_FATAL ANY COMMAND "${WORK}/build/program" OUTPUT_VARIABLE output)
if(NOT output STREQUAL "Spawn: keys 1 to 100000, last worker 10, ranks 15, part 2\n")
  message(FATAL_ERROR "The program printed: ${output}")
endif()
