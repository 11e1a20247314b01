# Runs PROGRAM, the program of SUITE, on small arrays, and checks what kokkosctl relies on.
cmake_minimum_required(VERSION 3.22)

macro(run expected_status)
  execute_process(COMMAND "${PROGRAM}" ${ARGN} RESULT_VARIABLE status
    OUTPUT_VARIABLE output ERROR_VARIABLE errors OUTPUT_STRIP_TRAILING_WHITESPACE)
  if(NOT status STREQUAL "${expected_status}")
    message(FATAL_ERROR "${ARGN} exited with ${status}:\n${output}\n${errors}")
  endif()
endmacro()

run(2 --quik)
if(NOT errors MATCHES "unknown argument '--quik'" OR output)
  message(FATAL_ERROR "A bad flag gave:\n${output}\n${errors}")
endif()

run(0 --list --sweep)
set(promised "${output}")

run(0 --quick --sweep --array-bytes 600000 --kokkos-num-threads=2)
string(REPLACE "\n" ";" lines "${output}")
set(results "")
foreach(line IN LISTS lines)
  foreach(key IN ITEMS suite name variant precision size bandwidth_gbs valid)
    string(JSON ${key} GET "${line}" ${key})
  endforeach()
  if(NOT suite STREQUAL SUITE OR NOT valid OR NOT size GREATER 0
     OR NOT (bandwidth_gbs GREATER 0 OR SUITE STREQUAL "latency"))
    message(FATAL_ERROR "A bad result: ${line}")
  endif()
  list(APPEND results "${name}/${precision}/${variant}/${size}")
endforeach()

list(LENGTH results printed)
list(REMOVE_DUPLICATES results)
list(LENGTH results distinct)
if(NOT printed EQUAL promised OR NOT distinct EQUAL promised)
  message(FATAL_ERROR "--list promised ${promised} different results, but a run gave:\n${output}")
endif()
