# The Julia package, on this build's back ends.
# Julia compiles it into a depot of the tests' own, and the user's is left alone.
set(depot "JULIA_DEPOT_PATH=${CMAKE_CURRENT_BINARY_DIR}/depot:")
set(julia "${KOKKOSCTL_JULIA}" --startup-file=no)
set(kernels $<TARGET_FILE:binding_kernels>)

# Runs the command that follows `name`, with the package as it stands in the sources.
function(test_julia name)
  add_test(NAME bindings.julia.${name} COMMAND ${ARGN}
    WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
  set_tests_properties(bindings.julia.${name} PROPERTIES FIXTURES_REQUIRED julia_package TIMEOUT 900
    ENVIRONMENT "${depot};JULIA_LOAD_PATH=${bindings}/julia:@stdlib;OMP_WAIT_POLICY=passive"
    FAIL_REGULAR_EXPRESSION "Kokkos warning|error in running finalizer")
endfunction()

test_julia(precompile ${julia} -e "using KokkosViews")
set_tests_properties(bindings.julia.precompile PROPERTIES
  FIXTURES_REQUIRED "" FIXTURES_SETUP julia_package)

# Nearly all of its time is Julia's compiler's.
test_julia(package ${julia} --optimize=0 --threads=2 runtests.jl ${kernels})

test_julia(at_exit ${julia} at_exit.jl ${kernels})
set_tests_properties(bindings.julia.at_exit PROPERTIES PASS_REGULAR_EXPRESSION "^finalised: true\n$")

if(KOKKOSCTL_BUILD_CLI AND Kokkos_ENABLE_OPENMP)
  test_julia(projects ${julia} --optimize=0 projects.jl "${CMAKE_CURRENT_BINARY_DIR}"
    $<TARGET_FILE:kokkos_c>)
  cmake_path(GET KOKKOSCTL_JULIA PARENT_PATH julia_folder)
  set_property(TEST bindings.julia.projects PROPERTY ENVIRONMENT_MODIFICATION
    "PATH=path_list_prepend:${julia_folder}" ${as_templates})
endif()
