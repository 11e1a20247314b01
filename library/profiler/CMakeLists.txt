# The KokkosP tool behind `kokkosctl profile`. It links nothing of the library, so it serves
# programs built with any Kokkos.
find_package(nlohmann_json CONFIG REQUIRED)

set(sources copy_watch.cpp fence_watch.cpp hooks.cpp host_calls.cpp origin.cpp output.cpp ranges.cpp
  recorder.cpp recorder_memory.cpp recorder_operations.cpp)
add_library(kokkosctl_profiler MODULE ${sources})
target_compile_features(kokkosctl_profiler PRIVATE cxx_std_20)
target_link_libraries(kokkosctl_profiler PRIVATE nlohmann_json::nlohmann_json ${CMAKE_DL_LIBS})

# It is loaded into programs from other compilers, whose C++ runtime may be older than ours and
# which have no sanitizer. So it brings its own runtime, and shows only its hooks.
set(exports "${CMAKE_CURRENT_SOURCE_DIR}/exports.map")
target_compile_options(kokkosctl_profiler PRIVATE -fno-sanitize=all "$<$<CONFIG:Release>:-O2>")
target_link_options(kokkosctl_profiler PRIVATE
  -fno-sanitize=all -static-libstdc++ "LINKER:--version-script=${exports}")
set_target_properties(kokkosctl_profiler PROPERTIES
  UNITY_BUILD ON
  LINK_DEPENDS "${exports}"
  LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib/kokkosctl")

kokkosctl_list_by_file(kokkosctl_profiler ${sources})

add_dependencies(kokkosctl kokkosctl_profiler)
install(TARGETS kokkosctl_profiler LIBRARY DESTINATION lib/kokkosctl COMPONENT kokkosctl)
