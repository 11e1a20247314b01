# What test programs link. Both targets bring main().
#   test_support    "support/catch.hpp"
#   kokkos_support  "support/kokkos.hpp", with Kokkos initialised around the run
find_package(Catch2 QUIET)
if(NOT TARGET Catch2::Catch2WithMain)
  message(FATAL_ERROR "The tests need Catch2 2.13 or 3. Install it (the catch2 package on Debian "
    "and Ubuntu), or configure with -DKOKKOSCTL_BUILD_TESTS=OFF.")
endif()

add_library(test_support INTERFACE)
target_include_directories(test_support INTERFACE ..)
target_link_libraries(test_support INTERFACE Catch2::Catch2WithMain)
target_compile_definitions(test_support INTERFACE KOKKOSCTL_CATCH_VERSION=${Catch2_VERSION_MAJOR})
# Test files spend far longer in the optimiser than they do running.
target_compile_options(test_support INTERFACE "$<$<CONFIG:Release>:-O1>")

# Nothing refers to a listener, so the linker would leave it in an archive: hand over the objects.
add_library(kokkos_support_objects OBJECT aborts.cpp complex_reference.cpp listener.cpp)
target_link_libraries(kokkos_support_objects PUBLIC test_support Kokkos::kokkos)
target_compile_options(kokkos_support_objects PRIVATE -UKOKKOSCTL_USE_GPU_COMPILER)

add_library(kokkos_support INTERFACE)
target_link_libraries(kokkos_support INTERFACE kokkos_support_objects)
target_sources(kokkos_support INTERFACE $<TARGET_OBJECTS:kokkos_support_objects>)
