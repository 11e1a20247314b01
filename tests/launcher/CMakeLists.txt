# The launcher's translation of commands, which needs no GPU compiler.
add_executable(test_launcher command.cpp)
target_include_directories(test_launcher PRIVATE "${Kokkos_SOURCE_DIR}")
target_link_libraries(test_launcher PRIVATE test_support)
add_test(NAME launcher COMMAND test_launcher)
