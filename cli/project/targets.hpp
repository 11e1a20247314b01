// Which program of a CMake project `run` starts.
#pragma once

#include <string>

#include "base/files.hpp"

namespace kokkosctl {

/// The executable of `target`. If that is empty: the one named like the project, or a script of
/// that name in `build_folder`, or the only one, or the only one that is not among the tests.
fs::path find_executable(const fs::path& build_folder, const std::string& target);

}  // namespace kokkosctl
