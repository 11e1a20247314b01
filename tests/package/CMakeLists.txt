# The ways in which a project gets the library, and what a wrong configuration is told.
set(here "${CMAKE_CURRENT_BINARY_DIR}")
set(sample "${CMAKE_CURRENT_SOURCE_DIR}/sample")
set(prefix "${here}/moved prefix")
set(same_compiler "-DCMAKE_CXX_COMPILER=${CMAKE_CXX_COMPILER}" "-DCMAKE_CXX_FLAGS=${CMAKE_CXX_FLAGS}")

add_test(NAME package.install COMMAND "${CMAKE_COMMAND}" "-DBUILD=${Kokkos_BINARY_DIR}"
  "-DCONFIG=$<CONFIG>" "-DPREFIX=${prefix}" -P "${CMAKE_CURRENT_SOURCE_DIR}/install.cmake")
set_tests_properties(package.install PROPERTIES FIXTURES_SETUP installed)

# Builds the project in the folder `project`, and runs its `program`. Further arguments configure it.
function(test_project name project program)
  add_test(NAME package.${name} COMMAND "${CMAKE_CTEST_COMMAND}"
    --build-and-test "${CMAKE_CURRENT_SOURCE_DIR}/${project}" "${here}/${name}"
    --build-generator "${CMAKE_GENERATOR}" --build-noclean --build-options ${same_compiler} ${ARGN}
    --test-command ${program})
  set_tests_properties(package.${name} PROPERTIES FIXTURES_REQUIRED installed)
endfunction()

set(installed "-DKokkos_ROOT=${prefix}")
set(tree "-DKOKKOS_TREE=${kokkosctl_SOURCE_DIR}" -DCMAKE_BUILD_TYPE=Debug -DCMAKE_CXX_FLAGS_DEBUG=-O0)
test_project(find_package sample sample "${installed}")
test_project(add_subdirectory sample sample ${tree} -DBUILD_SHARED_LIBS=ON
  -DKokkos_ENABLE_DEBUG_BOUNDS_CHECK=ON)
test_project(private_link private_link program "${installed}")
test_project(shared_libraries libraries program "${installed}")
# Each library holds a copy of a static Kokkos, and the loader binds both to the first. The address
# sanitizer is to object only if the copies differ.
set_tests_properties(package.shared_libraries PROPERTIES
  ENVIRONMENT ASAN_OPTIONS=detect_odr_violation=1)
if(NOT has_gpu)
  test_project(precompiled_header sample sample "${installed}" -DKOKKOSCTL_PRECOMPILE_HEADERS=ON)
  set_tests_properties(package.precompiled_header PROPERTIES FIXTURES_SETUP precompiled)
  file(MAKE_DIRECTORY "${here}/precompiled_header")
  add_test(NAME package.precompiled_header_made WORKING_DIRECTORY "${here}/precompiled_header"
    COMMAND find . -name "cmake_pch.hxx.?ch")
  set_tests_properties(package.precompiled_header_made PROPERTIES
    FIXTURES_REQUIRED precompiled PASS_REGULAR_EXPRESSION cmake_pch)
endif()

# With this build's own back ends, and an option that Kokkos has retired.
set(same_kokkos ${Kokkos_DEVICES})
list(TRANSFORM same_kokkos REPLACE ".+" "-DKokkos_ENABLE_\\0=ON")
list(TRANSFORM Kokkos_ARCH REPLACE ".+" "-DKokkos_ARCH_\\0=ON" OUTPUT_VARIABLE same_architectures)
list(APPEND same_kokkos ${same_architectures} -DKokkos_ENABLE_CUDA_LDG_INTRINSIC=ON)
if(Kokkos_ENABLE_HPX)
  list(APPEND same_kokkos "-DHPX_DIR=${HPX_DIR}")
endif()
if(HIP_ON_CUDA_NVCC)
  add_skipped_test(package.relocatable_device_code "ROCm, and not its stand-in")
elseif(has_gpu)
  test_project(relocatable_device_code relocatable program ${tree} ${same_kokkos})
elseif(Kokkos_ENABLE_OPENMP OR Kokkos_ENABLE_HPX)
  test_project(fetch_content sample sample ${tree} ${same_kokkos} -DFETCH=ON)
  add_test(NAME package.fetch_content_install COMMAND "${CMAKE_COMMAND}" -DCONFIG=Debug
    "-DBUILD=${here}/fetch_content" "-DPREFIX=${here}/sample prefix"
    -P "${CMAKE_CURRENT_SOURCE_DIR}/install.cmake")
  test_project(fetch_content_used downstream program "-DSAMPLE_PREFIX=${here}/sample prefix")
  set_tests_properties(package.fetch_content PROPERTIES FIXTURES_SETUP fetched)
  set_tests_properties(package.fetch_content_install PROPERTIES
    FIXTURES_REQUIRED fetched FIXTURES_SETUP sample_installed)
  set_tests_properties(package.fetch_content_used PROPERTIES FIXTURES_REQUIRED sample_installed)
endif()

if(Kokkos_ENABLE_CUDA)
  test_project(nvcc_wrapper sample sample "${installed}"
    "-DCMAKE_CXX_COMPILER=${prefix}/bin/nvcc_wrapper" "-DCMAKE_CXX_FLAGS=--use_fast_math -lineinfo")
endif()

file(MAKE_DIRECTORY "${here}/makefile")
add_test(NAME package.makefile WORKING_DIRECTORY "${here}/makefile"
  COMMAND make --always-make -f "${sample}/Makefile" "CXXFLAGS=${CMAKE_CXX_FLAGS}")
set_tests_properties(package.makefile PROPERTIES FIXTURES_REQUIRED installed
  ENVIRONMENT "PKG_CONFIG_PATH=${prefix}/${CMAKE_INSTALL_LIBDIR}/pkgconfig")

# make cannot name a folder that has a space.
file(MAKE_DIRECTORY "${here}/classic")
file(CREATE_LINK "${prefix}" "${here}/classic/kokkos" SYMBOLIC)
set(cxx "${CMAKE_CXX_COMPILER}")
if(has_gpu)
  set(cxx kokkos/bin/kokkos-c++)
endif()
set(classic make --always-make -C "${here}/classic" -f "${sample}/classic.mk" KOKKOS_PATH=kokkos
  "CXX=${cxx}" "CXXFLAGS=${CMAKE_CXX_FLAGS}")
add_test(NAME package.makefile_kokkos COMMAND ${classic})
add_test(NAME package.makefile_absent_backend COMMAND ${classic} KOKKOS_DEVICES=Serial,OpenACC)
set_tests_properties(package.makefile_kokkos package.makefile_absent_backend PROPERTIES
  FIXTURES_REQUIRED installed)
set_tests_properties(package.makefile_absent_backend PROPERTIES
  PASS_REGULAR_EXPRESSION "KOKKOS_DEVICES asks for OPENACC,")

# With this tree bundled, and an option that changes a layout.
file(MAKE_DIRECTORY "${here}/bundled")
set(bundled make -C "${here}/bundled" -f "${sample}/classic.mk" "KOKKOS_PATH=${kokkosctl_SOURCE_DIR}"
  "CXX=${CMAKE_CXX_COMPILER}" KOKKOS_CMAKE_OPTIONS=-DCMAKE_CXX_FLAGS_RELEASE=-O0)
add_test(NAME package.makefile_bundled
  COMMAND ${bundled} KOKKOS_OPTIONS=disable_complex_align CXXFLAGS=-DCOMPLEX_ALIGNMENT=8)
add_test(NAME package.makefile_unknown_option COMMAND ${bundled} KOKKOS_USE_TPLS=memkind)
set_tests_properties(package.makefile_unknown_option PROPERTIES
  PASS_REGULAR_EXPRESSION "has no option MEMKIND")

# Configures `source` with the further arguments, and expects `output`. A space in it also matches
# where CMake has wrapped the line.
function(test_configure name source output)
  add_test(NAME package.${name}
    COMMAND "${CMAKE_COMMAND}" -S "${source}" -B "${here}/${name}" ${same_compiler} ${ARGN})
  string(REPLACE " " "[ \n]+" output "${output}")
  set_tests_properties(package.${name} PROPERTIES PASS_REGULAR_EXPRESSION "${output}"
    ENVIRONMENT_MODIFICATION "PATH=path_list_prepend:${CMAKE_CURRENT_SOURCE_DIR}/toolkit")
endfunction()

if(CMAKE_INSTALL_LIBDIR STREQUAL "lib")
  test_configure(lib64_folder "${sample}" "Generating done"
    "-DKokkos_DIR=${prefix}/lib64/cmake/Kokkos")
  set_tests_properties(package.lib64_folder PROPERTIES FIXTURES_REQUIRED installed)
endif()

if(has_gpu)
  test_configure(folder_twice "${CMAKE_CURRENT_SOURCE_DIR}/folder_twice" "Launchers: 1[.]" "${installed}")
  set_tests_properties(package.folder_twice PROPERTIES FIXTURES_REQUIRED installed)
endif()

find_program(KOKKOSCTL_CCACHE ccache)
if(KOKKOSCTL_CCACHE)
  test_configure(ccache_project "${sample}" "Generating done" "${installed}"
    -DCMAKE_CXX_COMPILER_LAUNCHER=ccache)
  set_tests_properties(package.ccache_project PROPERTIES
    FIXTURES_REQUIRED installed FIXTURES_SETUP ccache_project)
  add_test(NAME package.ccache COMMAND "${CMAKE_COMMAND}" "-DBUILD=${here}/ccache_project"
    -P "${CMAKE_CURRENT_SOURCE_DIR}/ccache.cmake")
  set_tests_properties(package.ccache PROPERTIES FIXTURES_REQUIRED ccache_project)
else()
  add_skipped_test(package.ccache ccache)
endif()

# An editor reads the project's compile commands with no error, whatever the back end. CMake
# doubles a dollar sign there, so the sample's definition that has one is taken out.
find_program(KOKKOSCTL_CLANGD NAMES clangd-19)
if(KOKKOSCTL_CLANGD)
  test_configure(clangd_project "${sample}" "Generating done" "${installed}"
    -DCMAKE_EXPORT_COMPILE_COMMANDS=ON -DCMAKE_CXX_FLAGS=-UAWKWARD_TEXT)
  set_tests_properties(package.clangd_project PROPERTIES
    FIXTURES_REQUIRED installed FIXTURES_SETUP clangd_project)
  add_test(NAME package.clangd COMMAND "${KOKKOSCTL_CLANGD}" "--check=${sample}/kernels.cpp"
    "--compile-commands-dir=${here}/clangd_project" --check-locations=false --enable-config=false)
  set_tests_properties(package.clangd PROPERTIES FIXTURES_REQUIRED clangd_project)
else()
  add_skipped_test(package.clangd clangd-19)
endif()

test_configure(nvcc_wrapper_of_the_tree "${sample}" "Generating done" ${tree}
  "-DCMAKE_CXX_COMPILER=${kokkosctl_SOURCE_DIR}/bin/nvcc_wrapper" -DCMAKE_CXX_FLAGS=--use_fast_math)
set_tests_properties(package.nvcc_wrapper_of_the_tree PROPERTIES ENVIRONMENT "XDG_CACHE_HOME=${here}")

set(library "${Kokkos_SOURCE_DIR}")
test_configure(absent_backend "${library}" "has no OPENACC back end" -DKokkos_ENABLE_OPENACC=ON)
test_configure(absent_option "${library}" "LIBQUADMATH is on, but" -DKokkos_ENABLE_LIBQUADMATH=ON)
test_configure(misspelt_option "${library}" "is spelled Kokkos_ENABLE_COMPLEX_ALIGN"
  -DKOKKOS_ENABLE_COMPLEX_ALIGN=OFF)
test_configure(idle_option "${library}" "change nothing in this implementation: Kokkos_ENABLE_TUNING\n"
  -DKokkos_ENABLE_TUNING=ON)
test_configure(no_hpx "${library}" "HPX 1.9 or newer was not found. Set HPX_ROOT"
  -DKokkos_ENABLE_HPX=ON -DCMAKE_DISABLE_FIND_PACKAGE_HPX=ON)
test_configure(hpx_with_checked "${library}" "Checked follows system threads"
  -DKokkos_ENABLE_HPX=ON -DKokkos_ENABLE_CHECKED=ON)
test_configure(two_host_backends "${library}" "OPENMP and THREADS are enabled"
  -DKokkos_ENABLE_OPENMP=ON -DKokkos_ENABLE_THREADS=ON)
test_configure(unknown_architecture "${library}" "HOPPER99 is unknown.*HOPPER90"
  -DKokkos_ARCH_HOPPER99=ON)
test_configure(old_architecture_name "${library}" "AMD_GFX908 needs the HIP back end"
  -DKokkos_ARCH_VEGA908=ON)
test_configure(no_gpu_compiler "${library}" "needs nvcc, but.*not a program"
  -DKokkos_ENABLE_CUDA=ON -DKokkos_ARCH_HOPPER90=ON "-DKOKKOSCTL_GPU_COMPILER=${here}/absent")
test_configure(no_gpu "${library}" "no driver shows a GPU here.*-DKokkos_ARCH_"
  -DKokkos_ENABLE_CUDA=ON)
test_configure(card_that_cuda_dropped "${library}" "CUDA 13.0 has dropped VOLTA70"
  -DKokkos_ENABLE_CUDA=ON "-DKOKKOSCTL_GPU_COMPILER=${CMAKE_CURRENT_SOURCE_DIR}/toolkit/nvcc")
set_tests_properties(package.card_that_cuda_dropped PROPERTIES ENVIRONMENT CAPABILITY=7.0)

# A workstation's other GPUs. The stand-in compilers get as far as the choice of architectures.
set(toolkit "${CMAKE_CURRENT_SOURCE_DIR}/toolkit")
test_configure(display_cards "${library}" "CUDA 13.0 compiles for HOPPER90\n"
  -DKokkos_ENABLE_CUDA=ON "-DKOKKOSCTL_GPU_COMPILER=${toolkit}/nvcc")
set_tests_properties(package.display_cards PROPERTIES ENVIRONMENT "CAPABILITY=3.5 9.0 6.1")

foreach(version 0 100306 110000 110003) # a CPU, gfx1036, gfx1100 and gfx1103
  file(WRITE "${here}/sys/class/kfd/kfd/topology/nodes/${version}/properties"
    "gfx_target_version ${version}\n")
endforeach()
file(WRITE "${here}/rocm/include/hip/hip_runtime_api.h" "")
file(WRITE "${here}/rocm/lib/libamdhip64.so" "")
test_configure(integrated_gpus "${library}" "HIP 6.2 compiles for AMD_GFX1100\n"
  -DKokkos_ENABLE_HIP=ON "-DKOKKOSCTL_GPU_COMPILER=${toolkit}/hipcc" "-DCMAKE_PREFIX_PATH=${here}/rocm")
set_tests_properties(package.integrated_gpus PROPERTIES ENVIRONMENT "KOKKOSCTL_SYSFS=${here}/sys")

# Two GPUs with one target.
function(test_mi300 card device_id architecture)
  file(WRITE "${here}/${card}_sys/class/kfd/kfd/topology/nodes/1/properties"
    "gfx_target_version 90402\ndevice_id ${device_id}\n")
  test_configure(${card} "${library}" "HIP 6.2 compiles for ${architecture}\n" -DKokkos_ENABLE_HIP=ON
    "-DKOKKOSCTL_GPU_COMPILER=${toolkit}/hipcc" "-DCMAKE_PREFIX_PATH=${here}/rocm")
  set_tests_properties(package.${card} PROPERTIES ENVIRONMENT "KOKKOSCTL_SYSFS=${here}/${card}_sys")
endfunction()
test_mi300(mi300a 29856 AMD_GFX942_APU)
test_mi300(mi300x 29857 AMD_GFX942)

# test_toolkits(NAME OUTPUT COMPILER BUILT ...): a project with the stand-in `COMPILER`, beside a
# Kokkos that was built with version `BUILT` of its toolkit.
function(test_toolkits name output compiler built)
  test_configure(${name} "${CMAKE_CURRENT_SOURCE_DIR}/toolkits" "${output}" "-DLIBRARY=${library}"
    "-DKOKKOSCTL_GPU_COMPILER=${toolkit}/${compiler}" -DBUILT=${built} ${ARGN})
endfunction()
test_toolkits(other_minor_cuda "Generating done" nvcc 13.1 -DFOUND_LATER=13.2.0)
test_toolkits(other_major_cuda "built with CUDA 12.8, but .*nvcc is of CUDA 13.0" nvcc 12.8)
test_toolkits(other_cuda_found_later "project found is of CUDA 12.4" nvcc 13.0 -DFOUND_LATER=12.4.1)
test_toolkits(other_minor_rocm "Generating done" hipcc 6.0 -DFOUND_LATER=6.4.1)
test_toolkits(other_major_rocm "built with HIP 5.7, but .*hipcc is of HIP 6.2" hipcc 5.7)
test_toolkits(other_rocm_found_later "project found is of HIP 7.0" hipcc 6.2 -DFOUND_LATER=7.0.1)
if(Kokkos_ENABLE_CUDA)
  test_configure(installed_with_other_cuda "${sample}" "nvcc is of CUDA 99.0" "${installed}"
    "-DKOKKOSCTL_GPU_COMPILER=${toolkit}/nvcc")
  set_tests_properties(package.installed_with_other_cuda PROPERTIES
    FIXTURES_REQUIRED installed ENVIRONMENT RELEASE=99.0)
endif()
