// The library as an entry of the store.
#pragma once

#include "store/store.hpp"
#include "toolchain/configuration.hpp"

namespace kokkosctl {

/// The CMake options that the library is configured with.
Strings library_options(const Configuration& configuration);

/// The compilers, and the environment variables and CMake scripts that change what they make.
Strings toolchain_settings(const Configuration& configuration);

Recipe library_recipe(const Configuration& configuration);

/// The prefix of the library in the store, built first if need be.
fs::path obtain_library(const Store& store, const Configuration& configuration, unsigned jobs);

/// For a library that is handed to a build of the user's own. If it is a shared one, which programs
/// need in order to start, `clean` keeps it for as long as the current folder exists.
void keep_for_current_folder(const fs::path& prefix);

/// The folder of KokkosConfig.cmake under such a prefix.
fs::path package_folder(const fs::path& prefix);

}  // namespace kokkosctl
