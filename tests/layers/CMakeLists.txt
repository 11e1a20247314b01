# The library keeps to its layers, and the check notices when a library does not.
set(check -P "${CMAKE_CURRENT_SOURCE_DIR}/check.cmake")
add_test(NAME layers COMMAND "${CMAKE_COMMAND}" "-DLIBRARY=${Kokkos_SOURCE_DIR}" ${check})

function(expect_finding name file text finding)
  set(library "${CMAKE_CURRENT_BINARY_DIR}/${name}")
  file(CONFIGURE OUTPUT "${library}/src/base/empty.cpp" CONTENT "")
  file(CONFIGURE OUTPUT "${library}/${file}" CONTENT "${text}\n")
  add_test(NAME layers.finds_${name} COMMAND "${CMAKE_COMMAND}" "-DLIBRARY=${library}" ${check})
  set_tests_properties(layers.finds_${name} PROPERTIES PASS_REGULAR_EXPRESSION "${finding}")
endfunction()

expect_finding(engines_mixed include/kokkos/host/a.hpp "#include <kokkos/gpu/b.hpp>"
  "host may not include gpu")
expect_finding(private_header src/base/a.cpp "#include \"runtime/b.hpp\""
  "base may not include runtime")
expect_finding(bindings_in_core src/copy/a.cpp "#include <kokkos/bindings/b.hpp>"
  "copy may not include bindings")
expect_finding(containers_in_bindings bindings/src/a.cpp "#include <kokkos/containers/b.hpp>"
  "bindings may not include containers")
expect_finding(tasking_in_core include/kokkos/extras/a.hpp "#include <kokkos/tasking/b.hpp>"
  "extras may not include tasking")
expect_finding(views_in_simd include/kokkos/simd/a.hpp "#include <kokkos/view/b.hpp>"
  "simd may not include view")
expect_finding(vendor_macro src/view/a.cpp "#ifdef __CUDA_ARCH__"
  "__CUDA_ARCH__ belongs in a vendor file")
expect_finding(code_in_public_header include/Kokkos_A.hpp "namespace Kokkos {}"
  "holds only #include lines")
