# The launcher's translation of commands, which needs no GPU compiler.
add_executable(test_launcher command.cpp fuzz.cpp)
target_include_directories(test_launcher PRIVATE "${Kokkos_SOURCE_DIR}")
target_compile_definitions(test_launcher PRIVATE _GLIBCXX_ASSERTIONS)
target_link_libraries(test_launcher PRIVATE test_support)
add_test(NAME launcher COMMAND test_launcher)

# The program itself, with the real compilers and MPI wrappers that are installed.
add_executable(launcher_program "${Kokkos_SOURCE_DIR}/launcher/main.cpp")
target_compile_features(launcher_program PRIVATE cxx_std_20)
foreach(route nvcc_behind_mpi hip_with_mpi nvcc_behind_ccache host_calls)
  add_test(NAME launcher.${route} COMMAND sh "${CMAKE_CURRENT_SOURCE_DIR}/wrappers.sh" ${route}
    $<TARGET_FILE:launcher_program> "${CMAKE_CURRENT_BINARY_DIR}/${route}")
  set_tests_properties(launcher.${route} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 600)
endforeach()
