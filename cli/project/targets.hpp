// Which program of a CMake project `run` starts, and which tests run it.
#pragma once

#include <string>

#include "base/files.hpp"

namespace kokkosctl {

/// The executable of `target`. If that is empty: the one named like the project, or a script of
/// that name in `build_folder`, or the only one, or the only one that is not among the tests.
fs::path find_executable(const fs::path& build_folder, const std::string& target);

/// CTest's options for only the tests that run the program of `target`. None if it is no program.
Strings choose_tests(const fs::path& build_folder, const std::string& target);

}  // namespace kokkosctl
