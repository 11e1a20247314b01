# The packages and the completions. cli.installed builds and runs programs with the same files.
if(NOT KOKKOSCTL_BUILD_CLI OR NOT PROJECT_IS_TOP_LEVEL)
  return()
endif()

set(packaging "${PROJECT_SOURCE_DIR}/packaging")
foreach(kind TGZ DEB)
  string(TOLOWER packaging.${kind} name)
  add_test(NAME ${name} COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/packages.sh"
    "${CMAKE_CPACK_COMMAND}" "${PROJECT_BINARY_DIR}/CPackConfig.cmake" ${kind})
  # Both write the man page into the build folder.
  set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77 RESOURCE_LOCK man_page)
endforeach()

foreach(shell bash zsh)
  add_test(NAME packaging.${shell} COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/completions.sh"
    ${shell} "${packaging}/completions" "$<TARGET_FILE:kokkosctl>")
  set_tests_properties(packaging.${shell} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 300)
endforeach()
