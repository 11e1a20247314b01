# The suites of `kokkosctl bench`. An ordinary Kokkos project: -DKokkos_ROOT=PREFIX builds it against
# any installation, for any back end.
cmake_minimum_required(VERSION 3.22)
project(kokkosctl_benchmarks LANGUAGES CXX)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
endif()
set(CMAKE_CXX_EXTENSIONS OFF)

if(NOT TARGET Kokkos::kokkos)
  find_package(Kokkos REQUIRED)
endif()

if(Kokkos_ENABLE_CHECKED)
  set(reason "The Checked back end is slow by design, so its timings would mean nothing.")
  if(PROJECT_IS_TOP_LEVEL)
    message(FATAL_ERROR "${reason} Build the benchmarks against a Kokkos with another back end.")
  endif()
  message(STATUS "${reason} The benchmarks are left out.")
  set(KOKKOSCTL_BUILD_BENCHMARKS OFF PARENT_SCOPE) # and so are their tests
  return()
endif()

# The part that needs no Kokkos, and so no GPU compiler.
add_library(bench_harness STATIC
  harness/measure.cpp harness/options.cpp harness/report.cpp harness/sizing.cpp)
target_include_directories(bench_harness PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_features(bench_harness PUBLIC cxx_std_20)

add_library(bench_program STATIC harness/program.cpp)
target_link_libraries(bench_program PUBLIC bench_harness Kokkos::kokkos)

# The twins of a threaded host back end are OpenMP loops.
if((Kokkos_ENABLE_OPENMP OR Kokkos_ENABLE_THREADS OR Kokkos_ENABLE_HPX)
   AND NOT Kokkos_ENABLE_CUDA AND NOT Kokkos_ENABLE_HIP AND NOT Kokkos_ENABLE_SYCL)
  find_package(OpenMP COMPONENTS CXX)
  if(OpenMP_CXX_FOUND)
    target_link_libraries(bench_program PUBLIC OpenMP::OpenMP_CXX)
    # Clang warns where it cannot vectorise a twin's `omp simd` loop.
    target_compile_options(bench_program PUBLIC "$<$<CXX_COMPILER_ID:Clang>:-Wno-pass-failed>")
  else()
    message(WARNING "This compiler has no OpenMP, so the plain twins will run on one thread.")
  endif()
endif()

# Each program links one of these two.
add_library(bench_alone OBJECT harness/alone.cpp)
target_link_libraries(bench_alone PRIVATE bench_harness)

set(MPI_CXX_SKIP_MPICXX ON CACHE BOOL "Leave out the C++ bindings that MPI 3 removed")
find_package(MPI QUIET COMPONENTS CXX)
if(MPI_CXX_FOUND)
  add_library(bench_mpi OBJECT harness/mpi.cpp)
  target_link_libraries(bench_mpi PRIVATE bench_harness MPI::MPI_CXX)
endif()

# add_program(TARGET SUITE alone|mpi [EXCLUDE_FROM_ALL])
function(add_program target suite ranks)
  add_executable(${target} ${ARGN} main.cpp)
  target_compile_definitions(${target} PRIVATE BENCH_SUITE=${suite})
  target_link_libraries(${target} PRIVATE bench_${suite}_cases bench_${ranks})
endfunction()

# The cases are a library of their own, which the tests link too.
function(add_cases suite)
  add_library(bench_${suite}_cases STATIC suites/${suite}.cpp)
  target_link_libraries(bench_${suite}_cases PUBLIC bench_program)
endfunction()

foreach(suite IN ITEMS stream stencil latency reduce scan sort atomics random transfer)
  add_cases(${suite})
  add_program(bench_${suite} ${suite} alone)
  if(MPI_CXX_FOUND)
    add_program(bench_${suite}_mpi ${suite} mpi EXCLUDE_FROM_ALL)
  endif()
endforeach()

if(MPI_CXX_FOUND)
  add_cases(halo)
  add_program(bench_halo_mpi halo mpi)
endif()
