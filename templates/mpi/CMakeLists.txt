cmake_minimum_required(VERSION 3.22)
project(my_project LANGUAGES C CXX) # find_package(HDF5) and others need C

find_package(Kokkos REQUIRED)
set(MPI_CXX_SKIP_MPICXX ON) # the code uses MPI's C interface
find_package(MPI COMPONENTS CXX)
if(NOT MPI_FOUND)
  message(FATAL_ERROR "This project needs MPI. Load its module, set MPI_HOME to its folder, or "
    "install it: 'sudo apt install libopenmpi-dev'.")
endif()

# The solver, which the program and its tests share.
add_library(my_project_solver STATIC src/block.cpp src/gpu_aware.cpp src/halo.cpp src/heat.cpp)
target_include_directories(my_project_solver PUBLIC src)
target_compile_features(my_project_solver PUBLIC cxx_std_20)
target_link_libraries(my_project_solver PUBLIC Kokkos::kokkos MPI::MPI_CXX)
# Each file here includes the standard headers that it uses, so Kokkos need not: it compiles faster.
target_compile_definitions(my_project_solver PUBLIC KOKKOS_LEAN_HEADERS)

# `kokkosctl run` runs the program that is named like the project.
add_executable(my_project src/main.cpp)
target_link_libraries(my_project PRIVATE my_project_solver)

enable_testing()
add_executable(my_project_test tests/ranks_test.cpp)
target_link_libraries(my_project_test PRIVATE my_project_solver)

# Tests must pass in a small container too. There Open MPI refuses root, and more ranks than cores,
# unless it is told; and a thread that spins takes the core of the rank that it waits for.
set(test_environment
  OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1
  OMPI_MCA_rmaps_base_oversubscribe=1 PRTE_MCA_rmaps_default_mapping_policy=:oversubscribe
  OMPI_MCA_mpi_yield_when_idle=1 OMP_WAIT_POLICY=passive)

# Further arguments go to `program`.
function(add_mpi_test name ranks program)
  add_test(NAME ${name} COMMAND "${MPIEXEC_EXECUTABLE}" ${MPIEXEC_NUMPROC_FLAG} ${ranks}
    ${MPIEXEC_PREFLAGS} $<TARGET_FILE:${program}> ${MPIEXEC_POSTFLAGS} ${ARGN})
  # A lost message is a wait for ever, so there is a time limit.
  set_tests_properties(${name} PROPERTIES
    PROCESSORS ${ranks} ENVIRONMENT "${test_environment}" TIMEOUT 300)
endfunction()

foreach(ranks 1 2 3 4)
  add_mpi_test(same_answer_on_${ranks} ${ranks} my_project_test ${ranks})
endforeach()
add_mpi_test(convergence 2 my_project 64)
