# simd in kernels on each back end, and then once for each instruction set of this kind of CPU.
add_executable(test_simd kernels.cpp)
target_link_libraries(test_simd PRIVATE kokkos_support)
add_test(NAME library.simd COMMAND test_simd)
set_tests_properties(library.simd PROPERTIES LABELS library TIMEOUT 600)

# A GPU build has no vectors, Checked would repeat the host's results, and under a sanitizer each
# instruction set takes a minute to compile.
if(has_gpu OR Kokkos_ENABLE_CHECKED
   OR CMAKE_CXX_FLAGS MATCHES "-fsanitize")
  return()
endif()

set_source_files_properties(unoptimised.cpp PROPERTIES COMPILE_OPTIONS -O0)

# instruction_set(NAME BYTES n FLAGS flag... INSTRUCTIONS regex...)
function(instruction_set name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" BYTES "FLAGS;INSTRUCTIONS")
  add_executable(simd_${name} vectors.cpp unoptimised.cpp)
  target_compile_definitions(simd_${name} PRIVATE REGISTER_BYTES=${arg_BYTES})
  add_library(simd_${name}_kernel OBJECT distances.cpp)
  foreach(target simd_${name} simd_${name}_kernel)
    # The headers alone: Kokkos::kokkos would bring the flags of the build's own CPU.
    target_include_directories(${target} PRIVATE
      "$<TARGET_PROPERTY:kokkoscore,INTERFACE_INCLUDE_DIRECTORIES>")
    target_compile_options(${target} PRIVATE ${arg_FLAGS} -O3)
  endforeach()

  add_test(NAME library.simd.${name} COMMAND simd_${name})
  add_test(NAME library.simd.${name}.instructions
    COMMAND "${CMAKE_COMMAND}" "-DOBJDUMP=${CMAKE_OBJDUMP}" "-DEXPECTED=${arg_INSTRUCTIONS}"
      "-DOBJECT=$<TARGET_OBJECTS:simd_${name}_kernel>"
      -P "${CMAKE_CURRENT_SOURCE_DIR}/disassemble.cmake")
  set_tests_properties(library.simd.${name} library.simd.${name}.instructions
    PROPERTIES LABELS library TIMEOUT 60 SKIP_RETURN_CODE 77)
endfunction()

if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  instruction_set(avx2 BYTES 32 FLAGS -mavx2 -mfma -mno-avx512f
    INSTRUCTIONS "vmulpd.*ymm" "vfmadd...pd.*ymm" "vsqrtpd.*ymm" "vroundpd.*ymm" "vmaskmovpd.*ymm")
  instruction_set(avx512 BYTES 64 FLAGS -mavx512f -mfma
    INSTRUCTIONS "vmulpd.*zmm" "vfmadd...pd.*zmm" "vsqrtpd.*zmm" "vrndscalepd.*zmm" "vmovupd.*zmm.*%k")
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "aarch64|arm64")
  instruction_set(neon BYTES 16 INSTRUCTIONS "fmul.*2d" "fmla.*2d" "fsqrt.*2d" "frintm.*2d")
endif()
