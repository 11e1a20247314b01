# Stands in for the library: it installs a package that only tells how it was configured.
cmake_minimum_required(VERSION 3.22)
project(Kokkos LANGUAGES NONE)

foreach(device CUDA HIP CHECKED OPENMP THREADS SERIAL)
  if(Kokkos_ENABLE_${device})
    list(APPEND devices ${device})
  endif()
endforeach()
file(WRITE "${PROJECT_BINARY_DIR}/KokkosConfig.cmake"
  "set(Kokkos_DEVICES ${devices})\nset(Kokkos_ARCH NATIVE)\nset(Kokkos_VERSION 5.1.0)\n")
file(WRITE "${PROJECT_BINARY_DIR}/KokkosConfigVersion.cmake"
  "set(PACKAGE_VERSION 5.1.0)\nset(PACKAGE_VERSION_COMPATIBLE TRUE)\n")
file(WRITE "${PROJECT_BINARY_DIR}/Kokkos_Core.hpp" "")
list(GET devices 0 default_device)
file(WRITE "${PROJECT_BINARY_DIR}/kokkos.pc" "includedir=\${prefix}/include\ncxx=c++\n\n"
  "Cflags: -I\${includedir} -D${default_device} -DTWO=a\\ b\nLibs: -lkokkoscore\n")
install(FILES "${PROJECT_BINARY_DIR}/kokkos.pc" DESTINATION lib/pkgconfig)
install(FILES "${PROJECT_BINARY_DIR}/KokkosConfig.cmake"
  "${PROJECT_BINARY_DIR}/KokkosConfigVersion.cmake" DESTINATION lib/cmake/Kokkos)
install(FILES "${PROJECT_BINARY_DIR}/Kokkos_Core.hpp" DESTINATION include)
if(BUILD_SHARED_LIBS)
  install(FILES "${PROJECT_BINARY_DIR}/kokkos.pc" DESTINATION lib RENAME libkokkoscore.so)
endif()

# A test's mock of this program decides what happens in the middle of the build.
add_custom_target(compile ALL COMMAND compile-library)
