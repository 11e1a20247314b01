# cmake -DOBJDUMP=PROGRAM -DOBJECT=FILE -DEXPECTED=REGEX... -P disassemble.cmake
# Checks that the object has an instruction for each pattern, and takes no square root of one lane.
execute_process(COMMAND "${OBJDUMP}" -dr "${OBJECT}" OUTPUT_VARIABLE code COMMAND_ERROR_IS_FATAL ANY)

foreach(pattern IN LISTS EXPECTED)
  string(REPLACE ".*" "[^\n]*" on_one_line "${pattern}")
  if(NOT code MATCHES "${on_one_line}")
    message(SEND_ERROR "No instruction matches ${pattern}")
  endif()
endforeach()
if(code MATCHES "sqrtsd|fsqrt[ \t]+d|[ \t]sqrt[-\n]")
  message(SEND_ERROR "There is a scalar square root: ${CMAKE_MATCH_0}")
endif()
