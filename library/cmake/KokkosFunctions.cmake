# The functions that projects call once they have found or added Kokkos.
include_guard(GLOBAL)

# kokkos_check([DEVICES ...] [OPTIONS ...] [ARCH ...] [TPLS ...] [RETURN_VALUE variable])
# Stops unless the library was built with all that is listed. With RETURN_VALUE it sets the variable
# to true or false instead.
function(kokkos_check)
  set(kinds DEVICES OPTIONS ARCH TPLS)
  cmake_parse_arguments(PARSE_ARGV 0 wanted "" RETURN_VALUE "${kinds}")
  set(missing "")
  foreach(kind IN LISTS kinds)
    string(TOUPPER "${wanted_${kind}}" names)
    foreach(name IN LISTS names)
      if(NOT name IN_LIST Kokkos_${kind})
        list(APPEND missing ${name})
      endif()
    endforeach()
  endforeach()

  if(wanted_RETURN_VALUE)
    string(COMPARE EQUAL "${missing}" "" satisfied)
    set(${wanted_RETURN_VALUE} ${satisfied} PARENT_SCOPE)
  elseif(missing)
    list(JOIN missing ", " missing)
    string(JOIN ", " present ${Kokkos_DEVICES} ${Kokkos_ARCH} ${Kokkos_OPTIONS} ${Kokkos_TPLS})
    message(FATAL_ERROR "This project needs Kokkos with ${missing}, but the library has "
      "${present}. Build the library with what is missing, and point Kokkos_ROOT at that build.")
  endif()
endfunction()

# Projects call this to choose the files that the GPU compiler sees. Here those are always the files
# of the targets that link Kokkos, so there is nothing to choose.
function(kokkos_compilation)
endfunction()

# With the option on, each target that links `target` reads Kokkos_Core.hpp once for all its files.
function(kokkosctl_offer_precompiled_header target)
  option(KOKKOSCTL_PRECOMPILE_HEADERS "Precompile Kokkos_Core.hpp for targets that link Kokkos" OFF)
  if(KOKKOSCTL_PRECOMPILE_HEADERS AND (Kokkos_ENABLE_CUDA OR Kokkos_ENABLE_HIP))
    message(STATUS "Kokkos: GPU compilers have no precompiled headers, so none is used")
  elseif(KOKKOSCTL_PRECOMPILE_HEADERS)
    set_property(TARGET ${target} PROPERTY INTERFACE_PRECOMPILE_HEADERS
      "$<BUILD_INTERFACE:$<$<COMPILE_LANGUAGE:CXX>:<Kokkos_Core.hpp$<ANGLE-R>>>")
  endif()
endfunction()
