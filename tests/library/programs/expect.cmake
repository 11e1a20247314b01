# Runs PROGRAM with ARGUMENTS and checks both its exit status and its output, which CTest alone
# cannot. STATUS and OUTPUT are regular expressions.
execute_process(COMMAND ${PROGRAM} ${ARGUMENTS}
  RESULT_VARIABLE status OUTPUT_VARIABLE output ERROR_VARIABLE output)
if(NOT status MATCHES "^(${STATUS})$" OR NOT output MATCHES "${OUTPUT}")
  message(FATAL_ERROR "Expected status ${STATUS} and\n${OUTPUT}\nGot status ${status} and\n${output}")
endif()
