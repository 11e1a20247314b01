# Stands in for the compile suite: the test's mocks are its compiler and its program.
cmake_minimum_required(VERSION 3.22)
project(compile_times LANGUAGES NONE)

file(WRITE "${PROJECT_BINARY_DIR}/cases.txt" "solver lean\n")
add_custom_command(OUTPUT solver.o COMMAND compile-solver COMMAND touch solver.o)
add_custom_target(solver-lean-objects DEPENDS solver.o)
file(WRITE "${PROJECT_BINARY_DIR}/solver-lean" "#!/bin/sh\nexec run-solver\n")
file(CHMOD "${PROJECT_BINARY_DIR}/solver-lean" PERMISSIONS OWNER_READ OWNER_EXECUTE)
add_custom_target(solver-lean)
