# The kokkosctl program, and the sources and data that it carries with it.
include(Dependencies.cmake)
if(missing_packages)
  list(JOIN missing_packages ", " missing_packages)
  message(FATAL_ERROR "kokkosctl needs ${missing_packages}. Run ./bootstrap to install what is "
    "missing, or add its prefix to CMAKE_PREFIX_PATH. For the library alone, configure with "
    "-DKOKKOSCTL_BUILD_CLI=OFF.")
endif()

# All but the command line, so that the tests can link it.
file(GLOB sources CONFIGURE_DEPENDS */*.cpp)
add_library(kokkosctl_modules STATIC ${sources})
target_include_directories(kokkosctl_modules PUBLIC . ../benchmarks ../library)
target_include_directories(kokkosctl_modules SYSTEM PRIVATE "${HWLOC_INCLUDE_DIR}")
target_compile_features(kokkosctl_modules PUBLIC cxx_std_20)
target_compile_definitions(kokkosctl_modules PUBLIC KOKKOSCTL_VERSION="${KOKKOSCTL_VERSION}")
# fmt as headers: its shared library changes name with each release, which would tie the tarball to
# one distribution.
target_link_libraries(kokkosctl_modules PRIVATE
  EXPAT::EXPAT fmt::fmt-header-only nlohmann_json::nlohmann_json "${HWLOC_LIBRARY}")
# Higher levels take far longer to compile, and a first ./bootstrap waits for that.
target_compile_options(kokkosctl_modules PRIVATE "$<$<CONFIG:Release>:-O1>")

# Most of a source's compile time goes to its headers, so the folders of a group are compiled as one
# file. The names that their sources keep to themselves must therefore differ.
set_target_properties(kokkosctl_modules PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
function(compile_together group)
  list(TRANSFORM ARGN APPEND /*.cpp OUTPUT_VARIABLE patterns)
  file(GLOB members ${patterns})
  set_property(SOURCE ${members} PROPERTY UNITY_GROUP ${group})
endfunction()
compile_together(machine base doctor hardware mpi toolchain)
compile_together(work adopt bench commands scaffold store)
compile_together(documents check compare project report) # so that they share one JSON parser
kokkosctl_list_by_file(kokkosctl_modules ${sources})

add_executable(kokkosctl main.cpp command_line.cpp)
target_link_libraries(kokkosctl PRIVATE kokkosctl_modules CLI11::CLI11)
# These two only read the command line, and CLI11 is slow to optimise.
target_compile_options(kokkosctl PRIVATE "$<$<CONFIG:Release>:-Og>")
set_target_properties(kokkosctl PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin"
  INSTALL_RPATH_USE_LINK_PATH ON)

# The program looks in ../share/kokkosctl. In the build tree, links to the sources stand there.
set(carried library share templates benchmarks)
file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/share/kokkosctl")
foreach(folder IN LISTS carried)
  file(CREATE_LINK "${PROJECT_SOURCE_DIR}/${folder}"
    "${PROJECT_BINARY_DIR}/share/kokkosctl/${folder}" SYMBOLIC)
endforeach()

configure_file(ClearCarried.cmake.in ClearCarried.cmake @ONLY)
install(SCRIPT "${CMAKE_CURRENT_BINARY_DIR}/ClearCarried.cmake" COMPONENT kokkosctl)
list(TRANSFORM carried PREPEND ../)
install(DIRECTORY ${carried} DESTINATION share/kokkosctl COMPONENT kokkosctl PATTERN build EXCLUDE)
install(TARGETS kokkosctl RUNTIME DESTINATION bin COMPONENT kokkosctl)
