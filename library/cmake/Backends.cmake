# Declares the options of the back ends in share/backends.json, and refuses combinations that cannot
# be built. Names are in capitals. Sets:
#   backends            all of them, in rising order of preference
#   enabled_backends    those that are on, likewise
#   gpu_backend         the one of those that has a GPU compiler, or empty
#   backend_features    the names of their further options, on or off
#   <BACKEND>_class, _namespace, _memory_spaces and _sources; backend_of_<vendor>
#   numbered_backends   all of them, in the table's order
kokkosctl_read_table(backend_table backends.json)

set(backend_kinds serial host gpu simulated)
foreach(list numbered_backends backend_features gpu_backend)
  set(${list} "")
endforeach()
foreach(kind IN LISTS backend_kinds)
  set(all_${kind} "")
  set(enabled_${kind} "")
endforeach()

function(kokkosctl_declare_backend_options backend row)
  kokkosctl_json_list(features "${row}" implies)
  foreach(feature IN LISTS features)
    set(Kokkos_ENABLE_${feature} ${Kokkos_ENABLE_${backend}} PARENT_SCOPE)
  endforeach()
  kokkosctl_json_list(options "${row}" options)
  foreach(option IN LISTS options)
    string(JSON feature GET "${option}" name)
    string(JSON help GET "${option}" help)
    option(Kokkos_ENABLE_${feature} "${help}" OFF)
    if(NOT Kokkos_ENABLE_${backend})
      set(Kokkos_ENABLE_${feature} OFF PARENT_SCOPE)
    endif()
    list(APPEND features ${feature})
  endforeach()
  set(backend_features ${backend_features} ${features} PARENT_SCOPE)
endfunction()

function(kokkosctl_allow_one role)
  if(ARGC GREATER 2)
    list(JOIN ARGN " and " enabled)
    message(FATAL_ERROR "A build has one ${role} back end, but ${enabled} are enabled. "
      "Turn one off, for example with -DKokkos_ENABLE_${ARGV2}=OFF.")
  endif()
endfunction()

string(JSON row_count LENGTH "${backend_table}" backends)
math(EXPR last_row "${row_count} - 1")
foreach(index RANGE ${last_row})
  string(JSON row GET "${backend_table}" backends ${index})
  string(JSON backend GET "${row}" name)
  string(TOUPPER ${backend} backend)
  string(JSON kind GET "${row}" kind)
  string(JSON help GET "${row}" help)
  string(JSON ${backend}_class GET "${row}" class)
  string(JSON ${backend}_namespace ERROR_VARIABLE absent GET "${row}" namespace) # else *-NOTFOUND
  kokkosctl_json_list(${backend}_memory_spaces "${row}" memory_spaces)
  kokkosctl_json_list(${backend}_sources "${row}" sources)
  if(NOT kind IN_LIST backend_kinds)
    message(FATAL_ERROR "In share/backends.json, the kind of ${backend} is ${kind}. It must be one "
      "of: ${backend_kinds}.")
  endif()
  list(APPEND numbered_backends ${backend})
  list(APPEND all_${kind} ${backend})

  if(kind STREQUAL "serial")
    option(Kokkos_ENABLE_${backend} "${help}" ON)
    set(Kokkos_ENABLE_${backend} ON)
  else()
    option(Kokkos_ENABLE_${backend} "${help}" OFF)
  endif()
  if(Kokkos_ENABLE_${backend})
    list(APPEND enabled_${kind} ${backend})
  endif()
  if(kind STREQUAL "gpu")
    string(JSON vendor GET "${row}" vendor)
    set(backend_of_${vendor} ${backend})
  endif()
  kokkosctl_declare_backend_options(${backend} "${row}")
endforeach()

set(backends ${all_serial} ${all_host} ${all_gpu} ${all_simulated})
set(enabled_backends ${enabled_serial} ${enabled_host} ${enabled_gpu} ${enabled_simulated})
set(gpu_backend "${enabled_gpu}")

foreach(backend OPENACC OPENMPTARGET)
  if(Kokkos_ENABLE_${backend} AND NOT backend IN_LIST backends)
    list(JOIN backends ", " known)
    message(FATAL_ERROR "This implementation of Kokkos has no ${backend} back end. It has "
      "${known}. Configure with -DKokkos_ENABLE_${backend}=OFF and enable one of those.")
  endif()
endforeach()
kokkosctl_allow_one("parallel host" ${enabled_host})
kokkosctl_allow_one("device" ${enabled_gpu} ${enabled_simulated})
