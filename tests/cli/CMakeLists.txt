# modules/ tests kokkosctl's parts. commands/ runs the program, over stand-ins that build in an
# instant. installed.cpp alone builds the real library.
find_package(nlohmann_json CONFIG REQUIRED)

add_library(cli_sandbox STATIC sandbox.cpp topologies.cpp)
target_include_directories(cli_sandbox PUBLIC .)
target_link_libraries(cli_sandbox PUBLIC test_support kokkosctl_modules nlohmann_json::nlohmann_json)
target_compile_definitions(cli_sandbox PUBLIC
  KOKKOSCTL_SOURCE_DIR="${PROJECT_SOURCE_DIR}" KOKKOSCTL_BINARY_DIR="${PROJECT_BINARY_DIR}")

foreach(program profiled solver)
  add_executable(${program} ${program}.cpp)
  target_link_libraries(${program} PRIVATE Kokkos::kokkos)
endforeach()

add_library(printing_ranges MODULE printing_ranges.cpp)
set_target_properties(printing_ranges PROPERTIES OUTPUT_NAME nvtx3interop SUFFIX .so.1
  LIBRARY_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}/ranges")

file(GLOB sources CONFIGURE_DEPENDS modules/*.cpp commands/*.cpp)
file(GLOB recorder "${PROJECT_SOURCE_DIR}/library/profiler/recorder*.cpp"
  "${PROJECT_SOURCE_DIR}/library/profiler/*_watch.cpp")
add_executable(test_cli ${sources} ${recorder} bootstrap.cpp installed.cpp skip.cpp)
target_link_libraries(test_cli PRIVATE cli_sandbox ${CMAKE_DL_LIBS})
add_dependencies(test_cli kokkosctl profiled solver printing_ranges)
# Beside kokkosctl, where the modules find the architecture table.
set_target_properties(test_cli PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")

foreach(group modules detect build library project_file init new run daily ranks bench compare browser outputs profile flags
        doctor store bootstrap installed)
  add_test(NAME cli.${group} COMMAND test_cli "[${group}]")
  set_tests_properties(cli.${group} PROPERTIES LABELS cli TIMEOUT 900 SKIP_RETURN_CODE 77)
endforeach()
