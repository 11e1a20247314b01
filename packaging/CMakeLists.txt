# What is installed beside the program, and the .deb and the tarball that CPack makes of it all.
install(FILES completions/kokkosctl.bash DESTINATION share/bash-completion/completions
  RENAME kokkosctl COMPONENT kokkosctl)
install(FILES completions/kokkosctl.zsh DESTINATION share/zsh/site-functions
  RENAME _kokkosctl COMPONENT kokkosctl)
install(FILES ../README.md ../CHANGELOG.md ../CONTRIBUTING.md ../LICENSE
  DESTINATION share/doc/kokkosctl COMPONENT kokkosctl)
install(DIRECTORY ../docs DESTINATION share/doc/kokkosctl COMPONENT kokkosctl PATTERN *.py EXCLUDE)

if(NOT CMAKE_CROSSCOMPILING) # the page is made by running the program
  set(man_page "${CMAKE_CURRENT_BINARY_DIR}/kokkosctl.1")
  install(CODE "
    include([[${CMAKE_CURRENT_SOURCE_DIR}/ManPage.cmake]])
    write_man_page([[$<TARGET_FILE:kokkosctl>]] [[${man_page}]])" COMPONENT kokkosctl)
  install(FILES "${man_page}" DESTINATION share/man/man1 COMPONENT kokkosctl)
endif()

# Packages hold the library as sources, which kokkosctl compiles for the machine that it meets.
set(CPACK_INSTALL_CMAKE_PROJECTS "${PROJECT_BINARY_DIR}" kokkosctl kokkosctl /)
set(CPACK_GENERATOR TGZ)
find_program(DPKG_SHLIBDEPS dpkg-shlibdeps)
if(DPKG_SHLIBDEPS)
  list(APPEND CPACK_GENERATOR DEB)
endif()
set(CPACK_SOURCE_GENERATOR "")
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_FILE_NAME "kokkosctl-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR}")
set(CPACK_PACKAGE_CONTACT "The kokkosctl project" CACHE STRING "The maintainer that the .deb names")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "build, run and measure Kokkos programs")
set(CPACK_PACKAGE_DESCRIPTION
  "An independent C++20 implementation of the Kokkos programming model, and a tool
that detects the hardware, builds the library for it, starts projects and
benchmarks machines. Licence: Apache-2.0 WITH LLVM-exception.")
set(CPACK_PRE_BUILD_SCRIPTS "${CMAKE_CURRENT_SOURCE_DIR}/DebianLayout.cmake")

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "g++ (>= 4:12), cmake (>= 3.22), ninja-build | make")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "hwloc, mpi-default-dev, mpi-default-bin")
include(CPack)
