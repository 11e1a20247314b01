# The ways in which a project gets the library, and what a wrong configuration is told.
set(here "${CMAKE_CURRENT_BINARY_DIR}")
set(sample "${CMAKE_CURRENT_SOURCE_DIR}/sample")
set(prefix "${here}/moved prefix")
set(same_compiler "-DCMAKE_CXX_COMPILER=${CMAKE_CXX_COMPILER}" "-DCMAKE_CXX_FLAGS=${CMAKE_CXX_FLAGS}")

add_test(NAME package.install COMMAND "${CMAKE_COMMAND}" "-DBUILD=${Kokkos_BINARY_DIR}"
  "-DCONFIG=$<CONFIG>" "-DPREFIX=${prefix}" -P "${CMAKE_CURRENT_SOURCE_DIR}/install.cmake")
set_tests_properties(package.install PROPERTIES FIXTURES_SETUP installed)

# Builds and runs the sample project. Further arguments configure it.
function(test_sample name)
  add_test(NAME package.${name} COMMAND "${CMAKE_CTEST_COMMAND}"
    --build-and-test "${sample}" "${here}/${name}" --build-generator "${CMAKE_GENERATOR}"
    --build-noclean --build-options ${same_compiler} ${ARGN} --test-command sample)
endfunction()

test_sample(find_package "-DKokkos_ROOT=${prefix}")
set_tests_properties(package.find_package PROPERTIES FIXTURES_REQUIRED installed)
test_sample(add_subdirectory "-DKOKKOS_TREE=${kokkosctl_SOURCE_DIR}" -DBUILD_SHARED_LIBS=ON
  -DCMAKE_BUILD_TYPE=Debug -DCMAKE_CXX_FLAGS_DEBUG=-O0 -DKokkos_ENABLE_DEBUG_BOUNDS_CHECK=ON)

# Configures `source` with the further arguments, and expects `output`. A space in it also matches
# where CMake has wrapped the line.
function(test_configure name source output)
  add_test(NAME package.${name}
    COMMAND "${CMAKE_COMMAND}" -S "${source}" -B "${here}/${name}" ${same_compiler} ${ARGN})
  string(REPLACE " " "[ \n]+" output "${output}")
  set_tests_properties(package.${name} PROPERTIES PASS_REGULAR_EXPRESSION "${output}"
    ENVIRONMENT_MODIFICATION "PATH=path_list_prepend:${CMAKE_CURRENT_SOURCE_DIR}/toolkit")
endfunction()

if(CMAKE_INSTALL_LIBDIR STREQUAL "lib")
  test_configure(lib64_folder "${sample}" "Generating done"
    "-DKokkos_DIR=${prefix}/lib64/cmake/Kokkos")
  set_tests_properties(package.lib64_folder PROPERTIES FIXTURES_REQUIRED installed)
endif()

set(library "${Kokkos_SOURCE_DIR}")
test_configure(absent_backend "${library}" "has no SYCL back end" -DKokkos_ENABLE_SYCL=ON)
test_configure(two_host_backends "${library}" "OPENMP and THREADS are enabled"
  -DKokkos_ENABLE_OPENMP=ON -DKokkos_ENABLE_THREADS=ON)
test_configure(unknown_architecture "${library}" "HOPPER99 is unknown.*HOPPER90"
  -DKokkos_ARCH_HOPPER99=ON)
test_configure(old_architecture_name "${library}" "AMD_GFX908 needs the HIP back end"
  -DKokkos_ARCH_VEGA908=ON)
test_configure(no_gpu_compiler "${library}" "needs nvcc, but.*not a program"
  -DKokkos_ENABLE_CUDA=ON -DKokkos_ARCH_HOPPER90=ON "-DKOKKOSCTL_GPU_COMPILER=${here}/absent")
test_configure(no_gpu "${library}" "no driver shows a GPU here.*-DKokkos_ARCH_"
  -DKokkos_ENABLE_CUDA=ON)
test_configure(card_that_cuda_dropped "${library}" "CUDA 13.0 has dropped VOLTA70"
  -DKokkos_ENABLE_CUDA=ON "-DKOKKOSCTL_GPU_COMPILER=${CMAKE_CURRENT_SOURCE_DIR}/toolkit/nvcc")
set_tests_properties(package.card_that_cuda_dropped PROPERTIES ENVIRONMENT CAPABILITY=7.0)
