# Tests that need a process of their own, because Kokkos starts only once in each.
add_executable(lifecycle_scenarios scenarios.cpp)
target_link_libraries(lifecycle_scenarios PRIVATE Kokkos::kokkos)

add_library(printing_tool MODULE printing_tool.cpp)
set(tool "$<TARGET_FILE:printing_tool>")

# expect(NAME RUN scenario arguments... [ENV variable=value...] [STATUS regex] OUTPUT regex)
function(expect name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "STATUS;OUTPUT" "RUN;ENV")
  if(NOT DEFINED arg_STATUS)
    set(arg_STATUS 0)
  endif()
  add_test(NAME library.programs.${name}
    COMMAND "${CMAKE_COMMAND}" "-DPROGRAM=$<TARGET_FILE:lifecycle_scenarios>"
      "-DARGUMENTS=${arg_RUN}" "-DSTATUS=${arg_STATUS}" "-DOUTPUT=${arg_OUTPUT}"
      -P "${CMAKE_CURRENT_SOURCE_DIR}/expect.cmake")
  # An empty variable counts as not set, which shields the tests from the caller's own.
  set(environment KOKKOS_NUM_THREADS= KOKKOS_TOOLS_LIBS= KOKKOS_DISABLE_WARNINGS= ${arg_ENV})
  set_tests_properties(library.programs.${name} PROPERTIES
    ENVIRONMENT "${environment}" LABELS library TIMEOUT 60)
endfunction()

set(aborted ".*[Aa]borted")

expect(phases RUN phases OUTPUT "^00 10 01 $")
expect(hooks RUN hooks OUTPUT "^held nested function 10 $")
expect(throwing_hook RUN throwing-hook STATUS 3 OUTPUT "^$")
expect(at_exit RUN at-exit ENV "KOKKOS_TOOLS_LIBS=${tool}" OUTPUT "delete:view 10 finalize$")
expect(initialize_twice RUN initialize-twice STATUS "${aborted}" OUTPUT "already initialised")
expect(initialize_again RUN initialize-again STATUS "${aborted}" OUTPUT "initialised again")
expect(finalize_twice RUN finalize-twice STATUS "${aborted}" OUTPUT "already finalised")
expect(finalize_first RUN finalize-first STATUS "${aborted}" OUTPUT "before Kokkos::initialize")
foreach(feature view malloc for reduce copy fence instance)
  expect(${feature}_too_early RUN too-early ${feature} STATUS "${aborted}"
    OUTPUT "cannot .* before Kokkos::initialize")
  expect(${feature}_too_late RUN too-late ${feature} STATUS "${aborted}"
    OUTPUT "cannot .* after Kokkos::finalize")
endforeach()
expect(outliving_view RUN outliving-view OUTPUT "field. was freed after Kokkos::finalize")

expect(arguments RUN report a --kokkos-tune-internals "b c" --kokkos-device-cache-mb=0
  OUTPUT "^threads.* warnings=1 tune=1 arguments=a,b c,null,$")
expect(unknown_flag RUN report --kokkos-num-thread=2
  OUTPUT "Did you mean --kokkos-num-threads.*arguments=--kokkos-num-thread=2,")
expect(no_warnings RUN report --kokkos-typo ENV KOKKOS_DISABLE_WARNINGS=yes
  OUTPUT "^threads.* warnings=0")
expect(help RUN report --kokkos-help OUTPUT "--kokkos-num-threads=N.*The flag wins.\n$")
expect(configuration RUN report --kokkos-print-configuration OUTPUT "^Kokkos Version: 5.*Serial")
expect(no_threads RUN report --kokkos-num-threads=0 STATUS 1
  OUTPUT "^Kokkos cannot start: --kokkos-num-threads=0 is not valid")

if(Kokkos_ENABLE_OPENMP OR Kokkos_ENABLE_THREADS OR Kokkos_ENABLE_HPX)
  expect(threads_from_flag RUN report --kokkos-num-threads=3
    ENV KOKKOS_NUM_THREADS=5 OMP_NUM_THREADS=7 OUTPUT "^threads=3 concurrency=3 ")
  expect(threads_from_kokkos_variable RUN report
    ENV KOKKOS_NUM_THREADS=5 OMP_NUM_THREADS=7 OUTPUT "^threads=5 concurrency=5 ")
  expect(threads_from_openmp_variable RUN report
    ENV OMP_NUM_THREADS=7,2 OMPI_COMM_WORLD_LOCAL_SIZE=9000 OUTPUT "^threads=7 concurrency=7 ")
  if(Kokkos_ENABLE_OPENMP)
    expect(threads_within_openmp_limit RUN report
      ENV OMP_NUM_THREADS=7 OMP_THREAD_LIMIT=3 OUTPUT " concurrency=3 ")
  endif()
  expect(threads_among_ranks RUN report
    ENV OMPI_COMM_WORLD_LOCAL_SIZE=9000 OUTPUT "^threads=1 concurrency=1 ")
  set_property(TEST library.programs.threads_among_ranks
    PROPERTY ENVIRONMENT_MODIFICATION OMP_NUM_THREADS=unset:)
else()
  expect(one_thread RUN report --kokkos-num-threads=3 OUTPUT "^threads=1 concurrency=1 ")
endif()

if(has_gpu)
  expect(missing_device RUN report --kokkos-device-id=99 STATUS 1
    OUTPUT "device id 99 does not exist")
  expect(no_gpu RUN report ENV CUDA_VISIBLE_DEVICES=-1 HIP_VISIBLE_DEVICES=-1
    "ONEAPI_DEVICE_SELECTOR=!*:*" STATUS 1
    OUTPUT "built for a GPU, and none is available.*--backend=openmp")
else()
  expect(ignored_device RUN report --kokkos-device-id=99
    OUTPUT "device id 99 is ignored.*device=-1 ")
endif()

set(started "init:0:20240906 fencing:1 fenced")
expect(tool RUN work "--kokkos-tools-args=-c  x" ENV "KOKKOS_TOOLS_LIBS=${tool}" OUTPUT
  "^${started} argument:-c argument:x push:solve new:[A-Za-z]+:x:40 for:Kokkos::View::initialization .x. end:42 for:fill end:42 delete:x pop finalize$")
expect(tool_help RUN work "--kokkos-tools-libs=${tool}" --kokkos-tools-help
  OUTPUT "^${started} help finalize$")
expect(missing_tool RUN work --kokkos-tools-libs=no_such_tool.so STATUS 1
  OUTPUT "no_such_tool.so cannot be loaded")

if(NOT has_gpu)
  add_executable(finite_math finite_math.cpp)
  target_link_libraries(finite_math PRIVATE Kokkos::kokkos)
  target_compile_options(finite_math PRIVATE -ffinite-math-only)
  add_test(NAME library.programs.finite_math COMMAND finite_math)
  set_tests_properties(library.programs.finite_math PROPERTIES LABELS library TIMEOUT 60)

  # Checked fills new memory, and a sanitizer holds on to what was freed.
  if(NOT Kokkos_ENABLE_CHECKED AND NOT CMAKE_CXX_FLAGS MATCHES "-fsanitize")
    add_executable(resident_memory resident_memory.cpp)
    target_link_libraries(resident_memory PRIVATE Kokkos::kokkos)
    add_test(NAME library.programs.resident_memory COMMAND resident_memory)
    set_tests_properties(library.programs.resident_memory PROPERTIES LABELS library TIMEOUT 60)
  endif()
endif()
