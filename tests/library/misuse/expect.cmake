# Compiles SOURCE once, and checks that each of its "// Says: text" comments is matched by a failed
# static_assert.
execute_process(COMMAND ${COMPILER} ${FLAGS} ${SOURCE} OUTPUT_QUIET ERROR_VARIABLE output)
string(REGEX MATCHALL "error: static.assert[^\n]*" failures "${output}")

file(STRINGS ${SOURCE} expectations REGEX "^ *// Says: ")
list(TRANSFORM expectations REPLACE "^ *// Says: " "")
if(NOT expectations)
  message(FATAL_ERROR "${SOURCE} expects nothing.")
endif()

foreach(text IN LISTS expectations)
  string(FIND "${failures}" "${text}" position)
  if(position EQUAL -1)
    message(SEND_ERROR "No static_assert said: ${text}")
  endif()
endforeach()
