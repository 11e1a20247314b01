# cmake -DBUILD=DIR -DCONFIG=NAME -DPREFIX=DIR -P install.cmake
# Installs the library and then moves it, so that the package cannot rely on where it was put.
file(REMOVE_RECURSE "${PREFIX}" "${PREFIX}.first")
execute_process(
  COMMAND "${CMAKE_COMMAND}" --install "${BUILD}" --config "${CONFIG}" --prefix "${PREFIX}.first"
  COMMAND_ERROR_IS_FATAL ANY)
file(RENAME "${PREFIX}.first" "${PREFIX}")
