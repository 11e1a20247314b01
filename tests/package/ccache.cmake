# cmake -DBUILD=DIR -P ccache.cmake
# Builds a configured project twice from clean. The second time, every file must come from the cache.
set(ENV{CCACHE_DIR} "${BUILD}/cache")
foreach(command IN ITEMS "ccache;--clear" "${CMAKE_COMMAND};--build;${BUILD};--clean-first"
    "ccache;--zero-stats" "${CMAKE_COMMAND};--build;${BUILD};--clean-first")
  execute_process(COMMAND ${command} COMMAND_ERROR_IS_FATAL ANY)
endforeach()
execute_process(COMMAND ccache --print-stats OUTPUT_VARIABLE statistics)
if(NOT statistics MATCHES "\ndirect_cache_hit\t2\n")
  message(FATAL_ERROR "Not both files came from the cache:\n${statistics}")
endif()
