# Stands in for the benchmarks: each program calls the test's mock, run-suite, with its suite's name.
cmake_minimum_required(VERSION 3.22)
project(benchmarks LANGUAGES NONE)

foreach(suite stream stencil latency reduce scan sort atomics random transfer stream_mpi halo_mpi)
  file(WRITE "${PROJECT_BINARY_DIR}/bench_${suite}" "#!/bin/sh\nexec run-suite ${suite} \"$@\"\n")
  file(CHMOD "${PROJECT_BINARY_DIR}/bench_${suite}" PERMISSIONS OWNER_READ OWNER_EXECUTE)
  add_custom_target(bench_${suite})
endforeach()
