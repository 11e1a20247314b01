// The flags that `kokkosctl build` was given in a project, so that `run` and `test` repeat them.
// They are kept in build/kokkosctl.json.
#pragma once

#include "toolchain/configuration.hpp"

namespace kokkosctl {

/// Records `flags`, with the back end and the compilers that they came to, as the latest build.
void remember_build(const fs::path& project, const Request& flags,
                    const Configuration& configuration);

/// The latest build with the back end and the configuration that `flags` name, if they name any.
/// Its flags lie over the project's file as that is now, and `flags` lie over both.
Request recall_build(const fs::path& project, const Request& flags);

/// Whether `build` has been run for that back end.
bool was_built_for(const fs::path& project, const std::string& backend);

}  // namespace kokkosctl
