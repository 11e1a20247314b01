// Which of the user's settings shape the library. A change to any other does not build it again.
#pragma once

#include <string>

#include "base/text.hpp"

namespace kokkosctl {

/// Those of the normalised CMake `arguments` that the library is configured with.
Strings library_arguments(const Strings& arguments);

/// Compiler `flags` without those that only choose warnings and their looks.
std::string without_warnings(const std::string& flags);

}  // namespace kokkosctl
