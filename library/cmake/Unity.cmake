# Most of a source's compile time goes to the standard headers, so each folder of `sources` is
# compiled as one file, or as two with a GPU. The names that a folder's sources keep to themselves
# must therefore differ.
set_target_properties(kokkoscore PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
foreach(source IN LISTS sources)
  string(REGEX MATCH "^src/([a-z]+)/[^.]+(\\.gpu)?" matched "${source}")
  set_property(SOURCE ${source} PROPERTY UNITY_GROUP ${CMAKE_MATCH_1}${CMAKE_MATCH_2})
endforeach()

# Editors and linters need a command for each source. This target gives them, and is never built.
if(KOKKOSCTL_BUILD_TESTS AND CMAKE_EXPORT_COMPILE_COMMANDS)
  add_library(kokkoscore_by_file OBJECT EXCLUDE_FROM_ALL ${sources})
  foreach(property COMPILE_DEFINITIONS COMPILE_FEATURES COMPILE_OPTIONS INCLUDE_DIRECTORIES
          LINK_LIBRARIES)
    get_property(value TARGET kokkoscore PROPERTY ${property})
    set_property(TARGET kokkoscore_by_file PROPERTY ${property} ${value})
  endforeach()
endif()
