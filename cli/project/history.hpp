// What `kokkosctl build` was asked for in a project, so that `run` and `test` repeat it. It is kept
// in build/kokkosctl.json.
#pragma once

#include "toolchain/configuration.hpp"

namespace kokkosctl {

/// Records `request`, with the back end and the compilers that it came to, as the latest.
void remember_build(const fs::path& project, const Request& request,
                    const Configuration& configuration);

/// The request last made for `backend`, or the latest of all if that is empty. Where there is none,
/// the defaults.
Request recall_build(const fs::path& project, const std::string& backend);

}  // namespace kokkosctl
