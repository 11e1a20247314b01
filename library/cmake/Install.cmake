# Installs the library, its headers, the launcher and the package that find_package(Kokkos) reads.
include(CMakePackageConfigHelpers)

set(package_dir "${CMAKE_INSTALL_LIBDIR}/cmake/Kokkos")
set(launcher_dir "${CMAKE_INSTALL_LIBEXECDIR}/kokkos")
set(languages_dir "${CMAKE_INSTALL_DATADIR}/kokkos")

install(TARGETS kokkoscore ${umbrella_targets} EXPORT KokkosTargets)

# All the code is in kokkoscore, but builds without CMake look for these files and link them.
file(CONFIGURE OUTPUT package/empty.a CONTENT "!<arch>\n")
foreach(part containers algorithms simd)
  install(FILES "${PROJECT_BINARY_DIR}/package/empty.a" TYPE LIB RENAME libkokkos${part}.a)
endforeach()

install(DIRECTORY include/ "${PROJECT_BINARY_DIR}/include/" TYPE INCLUDE)
install(EXPORT KokkosTargets NAMESPACE Kokkos:: DESTINATION "${package_dir}")
install(FILES cmake/KokkosFunctions.cmake DESTINATION "${package_dir}")
if(gpu_backend)
  install(FILES cmake/KokkosGpuRoute.cmake cmake/KokkosGpuToolkit.cmake
    DESTINATION "${package_dir}")
  install(PROGRAMS "${launcher}" DESTINATION "${launcher_dir}")
endif()

# A parent project can export a target from its build tree only if what it links is exported too.
export(EXPORT KokkosTargets NAMESPACE Kokkos:: FILE KokkosTargets.cmake)

set(config "${PROJECT_BINARY_DIR}/package/KokkosConfig.cmake")
set(config_version "${PROJECT_BINARY_DIR}/package/KokkosConfigVersion.cmake")
configure_package_config_file(cmake/KokkosConfig.cmake.in "${config}"
  INSTALL_DESTINATION "${package_dir}" PATH_VARS package_dir launcher_dir languages_dir
  NO_SET_AND_CHECK_MACRO NO_CHECK_REQUIRED_COMPONENTS_MACRO)
write_basic_package_version_file("${config_version}" COMPATIBILITY AnyNewerVersion)
install(FILES "${config}" "${config_version}" DESTINATION "${package_dir}")

# Projects written on Red Hat systems set Kokkos_DIR to PREFIX/lib64/cmake/Kokkos. These two files
# find the others relative to the prefix, so copies of them work from there.
if(CMAKE_INSTALL_LIBDIR STREQUAL "lib")
  install(FILES "${config}" "${config_version}" DESTINATION lib64/cmake/Kokkos)
endif()
