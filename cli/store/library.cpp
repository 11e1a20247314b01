// Builds the library into the store.
#include "store/library.hpp"

#include "base/resources.hpp"
#include "hardware/allowance.hpp"
#include "toolchain/cmake.hpp"

namespace kokkosctl {
namespace {

/// Leaves out a project's own options, so that changing one does not build the library again.
bool concerns_library(const std::string& argument) {
  return starts_with_any(argument, {"-DKokkos", "-DKOKKOS", "-DCMAKE_", "-DBUILD_SHARED_LIBS",
                                    "-DCUDA", "-DROCM", "-DOpenMP"});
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
  std::copy_if(configuration.cmake_arguments.begin(), configuration.cmake_arguments.end(),
               std::back_inserter(options), concerns_library);
  options.emplace_back("-DCMAKE_INSTALL_LIBDIR=lib");
  return options;
}

Strings toolchain_settings(const Configuration& configuration) {
  // The time stamp tells apart two builds of one version, such as a distribution's updates.
  const auto identify = [](const Tool& tool) {
    std::error_code missing;
    const auto changed = fs::last_write_time(tool.path, missing).time_since_epoch().count();
    return "compiler " + tool.path.string() + " " + tool.title() + " " + std::to_string(changed);
  };
  Strings settings{identify(configuration.toolchains.cxx)};
  if (const auto vendor = vendor_for(configuration.backend)) {
    settings.push_back(identify(configuration.toolchains.gpu(*vendor)));
  }
  for (const char* variable : {"CXXFLAGS", "LDFLAGS", "CMAKE_TOOLCHAIN_FILE", "NVCC_PREPEND_FLAGS",
                               "NVCC_APPEND_FLAGS", "HIPCC_COMPILE_FLAGS_APPEND"}) {
    if (const auto value = environment(variable); !value.empty()) {
      settings.push_back(std::string(variable) + "=" + value);
    }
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
  append(recipe.settings, toolchain_settings(configuration));
  return recipe;
}

fs::path obtain_library(const Store& store, const Configuration& configuration, unsigned jobs) {
  return store.obtain(library_recipe(configuration), [&](const Workshop& workshop) {
    print_status("Building", "the library (" + configuration.summary() + ")");
    CMakeBuild cmake("the library", workshop.scratch, workshop.log);
    cmake.configure(resource("library"), library_options(configuration));
    cmake.build(jobs);
    cmake.install(workshop.product);
  });
}

fs::path package_folder(const fs::path& prefix) { return prefix / "lib/cmake/Kokkos"; }

}  // namespace kokkosctl
