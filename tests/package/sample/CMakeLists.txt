# A user's project: a library of kernels with its own exported target, and a program. It asks for
# C++17 and knows nothing of GPUs. -DKOKKOS_TREE=DIR builds Kokkos as a part of it, and -DFETCH=ON
# does so through FetchContent.
cmake_minimum_required(VERSION 3.22)
project(sample LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 17)
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Werror)

if(FETCH)
  include(FetchContent)
  FetchContent_Declare(Kokkos SOURCE_DIR "${KOKKOS_TREE}")
  FetchContent_MakeAvailable(Kokkos)
elseif(KOKKOS_TREE)
  add_subdirectory("${KOKKOS_TREE}" kokkos)
else()
  find_package(Kokkos 3.0 REQUIRED COMPONENTS Serial)
endif()

kokkos_check(DEVICES Serial OPTIONS COMPLEX_ALIGN)
kokkos_check(DEVICES OPENACC RETURN_VALUE has_openacc)
if(has_openacc OR NOT Kokkos_ENABLE_SERIAL OR NOT Kokkos_ENABLE_IMPL_VIEW_LEGACY OR
   Kokkos_VERSION VERSION_LESS 5.2)
  message(FATAL_ERROR "Kokkos's variables are wrong: ${Kokkos_VERSION}, ${Kokkos_DEVICES}")
endif()

add_library(kernels kernels.cpp)
target_link_libraries(kernels PRIVATE Kokkos::kokkos)
target_compile_definitions(kernels PRIVATE [[AWKWARD_TEXT="it's \"a, b\" $HOME `x` \\"]])
install(TARGETS kernels EXPORT sample)
install(EXPORT sample DESTINATION lib/cmake/sample)
export(EXPORT sample FILE sample.cmake)

add_executable(sample main.cpp)
target_link_libraries(sample PRIVATE kernels)
