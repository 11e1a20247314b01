# What a program needs so that the tracer sees its loads and stores: the thread sanitizer's hooks
# without that sanitizer, and our wrappers in front of some functions. See src/tracer/README.md.
# Sets `tracing_flags` and `tracing_link_flags`.
if(CMAKE_CXX_FLAGS MATCHES "-fsanitize=[a-z,]*(address|thread|memory)")
  message(FATAL_ERROR "Kokkos_ENABLE_CHECKED_TRACING does not go with the ${CMAKE_MATCH_1} "
    "sanitizer. Turn one of them off.")
endif()

set(tracing_flags -fsanitize=thread -fno-lto -fno-optimize-sibling-calls -U_FORTIFY_SOURCE
  -fno-builtin-memcpy -fno-builtin-memmove -fno-builtin-memset)
# The rest keep the compiler from making accesses that the source does not, from hiding any that it
# does, and from merging those of different lines.
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  list(APPEND tracing_flags --param=tsan-instrument-func-entry-exit=0 -U__SANITIZE_THREAD__
    -Wno-tsan -fno-allow-store-data-races -fno-hoist-adjacent-loads -fno-tree-cselim
    -fno-tree-sink -fno-code-hoisting -fno-tree-tail-merge -fno-crossjumping)
  if(CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 12)
    list(APPEND tracing_flags -fno-move-loop-stores)
  endif()
elseif(CMAKE_CXX_COMPILER_ID MATCHES "Clang")
  list(APPEND tracing_flags -fno-sanitize-thread-func-entry-exit -fno-vectorize -fno-slp-vectorize
    -mllvm=-tsan-instrument-read-before-write -mllvm=-enable-tail-merge=false
    -gdwarf-4) # addr2line 2.40 misses inlined calls in Clang's DWARF 5
else()
  message(FATAL_ERROR "Kokkos_ENABLE_CHECKED_TRACING needs GCC or Clang.")
endif()

set(tracing_link_flags -Wl)
foreach(source src/tracer/c_library.cpp src/tracer/mpi.cpp)
  file(STRINGS ${source} lines REGEX "^KOKKOSCTL_WRAP[A-Z_]*\\(")
  string(REGEX MATCHALL "KOKKOSCTL_WRAP[A-Z_]*\\([A-Za-z0-9_]+" names "${lines}")
  list(TRANSFORM names REPLACE ".*\\(" ",--wrap=")
  string(JOIN "" tracing_link_flags ${tracing_link_flags} ${names})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${source})
endforeach()

target_compile_options(kokkoscore INTERFACE "$<$<COMPILE_LANGUAGE:CXX>:${tracing_flags}>"
  "$<$<AND:$<COMPILE_LANGUAGE:CXX>,$<NOT:$<CONFIG:Debug,RelWithDebInfo>>>:-g1>")
target_link_libraries(kokkoscore PUBLIC ${tracing_link_flags})
list(APPEND tracing_flags -g1)
