// Builds the library into the store.
#include "store/library.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "base/digest.hpp"
#include "base/resources.hpp"
#include "hardware/allowance.hpp"
#include "store/library_arguments.hpp"
#include "store/users.hpp"
#include "toolchain/cmake.hpp"
#include "toolchain/cmake_files.hpp"
#include "toolchain/options.hpp"

namespace kokkosctl {
namespace {

/// The variables by which compilers, their wrappers and CMake are told what to make.
constexpr std::array build_variables{"CXXFLAGS",
                                     "LDFLAGS",
                                     "CMAKE_TOOLCHAIN_FILE",
                                     "NVCC_PREPEND_FLAGS",
                                     "NVCC_APPEND_FLAGS",
                                     "NVCC_CCBIN",
                                     "NVCC_WRAPPER_DEFAULT_COMPILER",
                                     "HIPCC_COMPILE_FLAGS_APPEND",
                                     "OMPI_CXX",
                                     "OMPI_CXXFLAGS",
                                     "MPICH_CXX",
                                     "I_MPI_CXX",
                                     "PE_ENV",
                                     "CRAY_CPU_TARGET",
                                     "CRAY_ACCEL_TARGET"};

/// These count too, but stay out of benchmark reports: they are long, and name private folders.
constexpr std::array search_variables{"CPATH", "CPLUS_INCLUDE_PATH", "LIBRARY_PATH",
                                      "COMPILER_PATH", "GCC_EXEC_PREFIX"};

/// These choose among installations of HPX.
constexpr std::array hpx_variables{"HPX_ROOT", "HPX_DIR", "CMAKE_PREFIX_PATH"};

std::string setting_in(const char* variable) {
  const std::string value = environment(variable);
  return variable == std::string_view("CXXFLAGS") ? without_warnings(value) : value;
}

/// A -C file or a toolchain file may turn on a back end that the library's name does not tell of.
void require_only_named_backends(const fs::path& build_folder, const Configuration& configuration) {
  const Variables cache = read_cmake_cache(build_folder);
  const Strings options = library_options(configuration);
  for (const auto& name : backend_names()) {
    const auto found = cache.find("Kokkos_ENABLE_" + upper(name));
    if (found == cache.end()) continue;
    const bool is_on = parse_switch(found->second).value_or(false);
    if (is_on == contains(options, fmt::format("-D{}=ON", found->first))) continue;
    throw UsageError(fmt::format("a CMake script sets {} to {}, but the back end is {}",
                                 found->first, found->second, name_of(configuration.backend)),
                     "Remove that from the -C or toolchain file, and use --backend.");
  }
}

}  // namespace

Strings library_options(const Configuration& configuration) {
  Strings options = configuration.compiler_options();
  options.push_back("-DCMAKE_BUILD_TYPE=" + configuration.build_type());
  const auto turn_on = [&](const std::string& option) {
    if (!contains(options, "-D" + option + "=ON")) options.push_back("-D" + option + "=ON");
  };
  turn_on("Kokkos_ENABLE_SERIAL");
  if (configuration.uses_openmp()) turn_on("Kokkos_ENABLE_OPENMP");
  turn_on("Kokkos_ENABLE_" + upper(name_of(configuration.backend)));
  if (configuration.native) turn_on("Kokkos_ARCH_NATIVE");
  const auto* cpu = configuration.native ? nullptr : configuration.cpu;
  for (const auto& name : architecture_names(cpu, configuration.gpus))
    turn_on("Kokkos_ARCH_" + name);
  if (configuration.debug) {
    turn_on("Kokkos_ENABLE_DEBUG");
    turn_on("Kokkos_ENABLE_DEBUG_BOUNDS_CHECK");
  }
  append(options, library_arguments(configuration.cmake_arguments));
  options.emplace_back("-DCMAKE_INSTALL_LIBDIR=lib");
  return options;
}

Strings toolchain_settings(const Configuration& configuration) {
  // The contents tell apart two builds of one version, and show an edit to a wrapper script.
  const auto identify = [](const Tool& tool) {
    return fmt::format("compiler {} {} {}", tool.path.string(), tool.title(),
                       digest_of_file(tool.path));
  };
  Strings settings{identify(configuration.toolchains.cxx)};
  if (const auto vendor = vendor_for(configuration.backend)) {
    settings.push_back(identify(configuration.toolchains.gpu(*vendor)));
  }
  for (const char* variable : build_variables) {
    if (const auto value = setting_in(variable); !value.empty()) {
      settings.push_back(fmt::format("{}={}", variable, value));
    }
  }
  const auto add_search = [&](const char* variable) {
    settings.push_back(fmt::format("search {} {}", variable, environment(variable)));
  };
  std::ranges::for_each(search_variables, add_search);
  if (configuration.backend == Backend::hpx) std::ranges::for_each(hpx_variables, add_search);
  for (const auto& script : cmake_scripts(configuration.cmake_arguments)) {
    settings.push_back("script " + digest_of_file(script));
  }
  if (configuration.native) settings.push_back(cpu_fingerprint());
  return settings;
}

Recipe library_recipe(const Configuration& configuration) {
  Recipe recipe{
      "library",
      name_of(configuration.backend),
      {resource("library"), resource("share/architectures.json"), resource("share/backends.json")},
      library_options(configuration),
      configuration.summary() + ", " + configuration.toolchains.cxx.title()};
  // The library may need that path to find a toolkit, but only hwloc is chosen by it.
  if (join(recipe.settings, " ").find("-DKokkos_ENABLE_HWLOC") == std::string::npos) {
    take_definition(recipe.settings, "CMAKE_PREFIX_PATH");
  }
  append(recipe.settings, toolchain_settings(configuration));
  return recipe;
}

fs::path obtain_library(const Store& store, const Configuration& configuration, unsigned jobs) {
  return store.obtain(library_recipe(configuration), [&](Workshop& workshop) {
    print_status("Building", "the library (" + configuration.summary() + ")");
    CMakeBuild cmake("the library", workshop.scratch, workshop.log);
    cmake.set_environment({{"CXXFLAGS", setting_in("CXXFLAGS")}});
    cmake.note_files_read();
    cmake.configure(resource("library"), library_options(configuration));
    require_only_named_backends(workshop.scratch, configuration);
    cmake.build(jobs);
    cmake.install(workshop.product);
    workshop.files_read = cmake.files_read();
  });
}

void keep_for_current_folder(const fs::path& prefix) {
  if (fs::exists(prefix / "lib/libkokkoscore.so")) add_user(prefix, fs::current_path());
}

fs::path package_folder(const fs::path& prefix) { return prefix / "lib/cmake/Kokkos"; }

}  // namespace kokkosctl
