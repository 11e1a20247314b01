# A file that only allocates and copies Views holds no kernel. With a layout of its own it holds one,
# which shows that the search can find them.
foreach(layout LayoutRight layout_right)
  string(COMPARE EQUAL ${layout} layout_right has_kernel)
  set(target symbols_with_kernel_${has_kernel})
  add_library(${target} OBJECT copies.cpp)
  target_link_libraries(${target} PRIVATE Kokkos::kokkos)
  target_compile_definitions(${target} PRIVATE LAYOUT=Kokkos::${layout})
  target_compile_options(${target} PRIVATE -O0) # so that no launch is inlined away
endforeach()

set(launch _ZN6Kokkos12parallel_forI) # as it is mangled: nm cannot read all of Clang 19's names
add_test(NAME library.symbols.no_kernel
  COMMAND "${CMAKE_NM}" $<TARGET_OBJECTS:symbols_with_kernel_0>)
add_test(NAME library.symbols.finds_kernel
  COMMAND "${CMAKE_NM}" $<TARGET_OBJECTS:symbols_with_kernel_1>)
set_tests_properties(library.symbols.no_kernel PROPERTIES LABELS library
  FAIL_REGULAR_EXPRESSION ${launch})
set_tests_properties(library.symbols.finds_kernel PROPERTIES LABELS library
  PASS_REGULAR_EXPRESSION ${launch})
