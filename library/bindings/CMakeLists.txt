# Kokkos::bindings, which is libkokkos_c: the C interface and all of the library, as one shared
# library. Another language and the C++ libraries that it calls then share one runtime.
file(GLOB sources RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" CONFIGURE_DEPENDS src/*.cpp)
list(FILTER sources INCLUDE REGEX "${source_pattern}")

add_library(kokkos_c SHARED ${sources})
add_library(Kokkos::bindings ALIAS kokkos_c)
set_target_properties(kokkos_c PROPERTIES
  EXPORT_NAME bindings
  CXX_VISIBILITY_PRESET default
  UNITY_BUILD ON
  UNITY_BUILD_BATCH_SIZE 0
  VERSION ${KOKKOSCTL_VERSION}
  SOVERSION ${KOKKOSCTL_ABI_VERSION}
  INSTALL_RPATH $ORIGIN
  INSTALL_RPATH_USE_LINK_PATH ON)
target_include_directories(kokkos_c
  PUBLIC "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>" PRIVATE ../src)
# These files hold no kernel.
target_compile_options(kokkos_c PRIVATE "$<$<CONFIG:>:-O2>" -UKOKKOSCTL_USE_GPU_COMPILER)
# Users link kokkoscore for its flags and headers. It comes after this library on their link line, so
# the linker takes no second copy of the code from it.
target_link_libraries(kokkos_c
  PRIVATE -Wl,--whole-archive kokkoscore -Wl,--no-whole-archive INTERFACE kokkoscore)
kokkosctl_list_by_file(kokkos_c ${sources})

# Optional, so that a build of the target kokkoscore alone can be installed.
install(TARGETS kokkos_c EXPORT KokkosBindingsTargets OPTIONAL)
install(EXPORT KokkosBindingsTargets NAMESPACE Kokkos:: DESTINATION "${package_dir}")
install(DIRECTORY include/ TYPE INCLUDE)
install(DIRECTORY julia python DESTINATION "${languages_dir}" PATTERN __pycache__ EXCLUDE)
install(FILES ../../share/backends.json DESTINATION "${languages_dir}")
