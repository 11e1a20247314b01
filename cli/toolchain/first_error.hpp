// Finds what to show of a failed build.
#pragma once

#include <string>

#include "base/text.hpp"

namespace kokkosctl {

/// The first error of a compiler, a linker or CMake, with the lines that say where it is from and
/// without the warnings around it. If no line is an error, the last lines.
std::string first_error(const Strings& lines);

}  // namespace kokkosctl
