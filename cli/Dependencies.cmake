# Finds what kokkosctl is built on, and lists the Debian packages of what is not there in
# `missing_packages`. bootstrap includes this too, to learn what to install.
set(missing_packages "")

find_package(CLI11 2.1 CONFIG QUIET)
if(NOT CLI11_FOUND)
  list(APPEND missing_packages libcli11-dev)
endif()

find_package(nlohmann_json 3.10 CONFIG QUIET)
if(NOT nlohmann_json_FOUND)
  list(APPEND missing_packages nlohmann-json3-dev)
endif()

find_package(fmt 8.1 CONFIG QUIET)
if(NOT fmt_FOUND)
  list(APPEND missing_packages libfmt-dev)
endif()

find_package(EXPAT QUIET)
if(NOT EXPAT_FOUND)
  list(APPEND missing_packages libexpat1-dev)
endif()

find_path(HWLOC_INCLUDE_DIR hwloc.h)
find_library(HWLOC_LIBRARY hwloc)
if(NOT HWLOC_INCLUDE_DIR OR NOT HWLOC_LIBRARY)
  list(APPEND missing_packages libhwloc-dev)
endif()
