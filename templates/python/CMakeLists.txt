cmake_minimum_required(VERSION 3.22)
project(my_project LANGUAGES C CXX) # find_package(HDF5) and others need C

find_package(Kokkos REQUIRED COMPONENTS bindings)

# The kernels. Through Kokkos::bindings, they and Python share one Kokkos. They use nothing of
# Python's, so one build serves any Python.
add_library(my_project_kernels SHARED src/kernels.cpp)
target_compile_features(my_project_kernels PRIVATE cxx_std_20)
target_link_libraries(my_project_kernels PRIVATE Kokkos::bindings)
# Each file here includes the standard headers that it uses, so Kokkos need not: it compiles faster.
target_compile_definitions(my_project_kernels PRIVATE KOKKOS_LEAN_HEADERS)

# paths.py finds this build's kernels, the project's modules, and the kokkos_dlpack that came with
# its Kokkos. That is last on the path, so one that pip has installed comes first.
file(GENERATE OUTPUT "${PROJECT_BINARY_DIR}/paths.py" CONTENT
"import os, sys
os.environ[\"KOKKOS_C_LIBRARY\"] = r\"$<TARGET_FILE:my_project_kernels>\"
sys.path.insert(0, r\"${PROJECT_SOURCE_DIR}/python\")
sys.path.append(r\"${Kokkos_PYTHON_DIR}\")
")

# `kokkosctl run` runs the script that is named like the project.
file(GENERATE OUTPUT "${PROJECT_BINARY_DIR}/my_project" CONTENT
"#!/usr/bin/env python3
import paths, runpy
runpy.run_module(\"main\", run_name=\"__main__\")
" FILE_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)

enable_testing()
add_test(NAME heat COMMAND python3 -c "import paths, unittest; unittest.main(None)"
  discover --verbose --start-directory "${PROJECT_SOURCE_DIR}/tests")
