# Each misuse in misuses.cpp fails to compile with its message, and its correction compiles.
if(has_gpu OR NOT CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
  return()
endif()

add_library(misuse_corrections OBJECT misuses.cpp)
target_link_libraries(misuse_corrections PRIVATE Kokkos::kokkos)
target_compile_options(misuse_corrections PRIVATE -O0)

set(flags -std=c++20 -fsyntax-only -DMISUSE
  "-I$<JOIN:$<TARGET_PROPERTY:misuse_corrections,INCLUDE_DIRECTORIES>,$<SEMICOLON>-I>")
if(CMAKE_CXX_COMPILER_ID MATCHES "Clang")
  list(APPEND flags -ferror-limit=0)
endif()
add_test(NAME library.misuse
  COMMAND "${CMAKE_COMMAND}" "-DCOMPILER=${CMAKE_CXX_COMPILER}" "-DFLAGS=${flags}"
    "-DSOURCE=${CMAKE_CURRENT_SOURCE_DIR}/misuses.cpp" -P "${CMAKE_CURRENT_SOURCE_DIR}/expect.cmake")
set_tests_properties(library.misuse PROPERTIES LABELS library ENVIRONMENT LC_ALL=C)

# As a project sees the headers: from a folder of the system's.
set(folders "$<TARGET_PROPERTY:misuse_corrections,INCLUDE_DIRECTORIES>")
add_test(NAME library.misuse.implicit_this COMMAND_EXPAND_LISTS
  COMMAND "${CMAKE_CXX_COMPILER}" -std=c++20 -fsyntax-only -Wpedantic
    "-isystem$<JOIN:${folders},$<SEMICOLON>-isystem>" "${CMAKE_CURRENT_SOURCE_DIR}/implicit_this.cc")
set_tests_properties(library.misuse.implicit_this PROPERTIES LABELS library ENVIRONMENT LC_ALL=C
  PASS_REGULAR_EXPRESSION "warning: implicit capture of 'this'" FAIL_REGULAR_EXPRESSION "error|line directive")
